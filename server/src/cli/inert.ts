// CI systems read a job's output for commands: GitHub's `::error::` at the start of a line, and `##[error]`,
// `##vso[…]` or `##teamcity[…]` anywhere. Users' text may hold these, so each is respelt before it is printed.

/** Matches the one character of a command that is respelt: its first colon, or its bracket. */
const COMMAND = /^([^\S\r\n]*):(?=:)|(##[A-Za-z]*)\[/gm;

/** For each kind of output, another way to write that character. Only plain text changes its meaning by this. */
const RESPELLINGS = {
  text: (character: string) => `\\${character}`,
  json: (character: string) => `\\u00${character.charCodeAt(0).toString(16)}`,
  xml: (character: string) => `&#${character.charCodeAt(0)};`,
  // Users' text is always between single quotes in a shell command.
  shell: (character: string) => `''${character}`,
  // These lines are our own commands, and users' line breaks in them are encoded.
  annotations: (character: string) => (character === ":" ? character : `\\${character}`),
};

export type OutputSyntax = keyof typeof RESPELLINGS;

/** The same output, with nothing in it that CI would obey. */
export const inert = (output: string, syntax: OutputSyntax): string =>
  output.replace(COMMAND, (command: string) => command.slice(0, -1) + RESPELLINGS[syntax](command.slice(-1)));

const SYNTAXES: Record<string, OutputSyntax> = {
  json: "json",
  sarif: "json",
  junit: "xml",
  curl: "shell",
  github: "annotations",
};

/** `format` is the value of a command's `--format`. */
export const syntaxOf = (format: string): OutputSyntax => SYNTAXES[format] ?? "text";
