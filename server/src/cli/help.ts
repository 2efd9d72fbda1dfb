import type { Command } from "./command";

export function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

export const mainHelp = (
  commands: readonly Command[],
): string => `tooldef checks, previews and tests the tool definitions of Talqing and Shukai.

Usage: tooldef COMMAND [OPTIONS]

${table(commands.map(({ name, operand, doc }) => [`${name} ${operand}`, doc]))}

${table([
  ["--help", "Shows this, or after a command, that command's options."],
  ["--version", "Shows the version."],
])}

Exit status: 0 all is well, 1 errors or failed scenarios, 2 the job could not be done.

Example: ${commands[0]?.example}`;

export function commandHelp({ name, operand, doc, example, options }: Command): string {
  const rows = Object.entries(options).map(
    ([flag, { value = "", choices, doc }]) => [`--${flag} ${choices?.join("|") ?? value}`, doc] as const,
  );
  const usage = ["Usage: tooldef", name, operand, rows.length > 0 && "[OPTIONS]"].filter(Boolean).join(" ");
  return [doc, usage, rows.length > 0 && table(rows), `Example: ${example}`].filter(Boolean).join("\n\n");
}
