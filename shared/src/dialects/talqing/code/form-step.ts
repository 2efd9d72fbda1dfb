// `code` operations that prepare what tokens alone cannot: an encoded form, or a body without its absent fields.

/** JSON as it stands under `config`, with tokens in its strings. */
export type Tokened = string | number | boolean | null | readonly Tokened[] | ReadonlyMap<string, Tokened>;
export type FormFields = readonly (readonly [name: string, value: Tokened])[];

const TOKEN = /\{\{\s*([A-Za-z_]\w*(?:\.\w+)+)\s*\}\}/;
const isName = (key: string) => /^[A-Za-z_]\w*$/.test(key) && key !== "__proto__";

/** Talqing would take `secrets.x` for a secret that the tool needs, even inside a string. */
const literal = (text: string) => JSON.stringify(text).replaceAll("secrets", "secret\\u0073");

function access(token: string): string {
  const [root, ...path] = token.split(".");
  const keys = path.map((key, depth) => {
    const isDotted = isName(key) && key !== "secrets";
    return `${depth > 0 ? "?." : isDotted ? "." : ""}${isDotted ? key : `["${key}"]`}`;
  });
  return `input.${root}${keys.join("")}`;
}

/** As on the platform, a token alone keeps its type, and one with no value is empty among other text. */
function textExpression(text: string): string {
  const parts = text.split(TOKEN);
  const [before = "", token, after = ""] = parts;
  if (token === undefined) return literal(text);
  if (parts.length === 3 && !before.trim() && !after.trim()) return access(token);
  const inTemplate = (part: string, index: number) =>
    index % 2 ? `\${${access(part)} ?? ""}` : literal(part).slice(1, -1).replace(/[`$]/g, "\\$&");
  return `\`${parts.map(inTemplate).join("")}\``;
}

const block = (lines: readonly string[], margin: string) =>
  `\n${lines.map((line) => `${margin}  ${line},\n`).join("")}${margin}`;

/** The TypeScript that works a value out from the handler's `input`. */
function expression(value: Tokened, margin = "  "): string {
  if (typeof value === "string") return textExpression(value);
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => expression(item, margin)).join(", ")}]`;
  const members = [...(value as ReadonlyMap<string, Tokened>)].map(([key, each]) => {
    const name = isName(key) ? key : key === "__proto__" ? `[${literal(key)}]` : literal(key);
    return `${name}: ${expression(each, `${margin}  `)}`;
  });
  return members.length > 0 ? `{${block(members, margin)}}` : "{}";
}

export const fieldList = (fields: FormFields): string =>
  `const fields: [string, unknown][] = [${block(
    fields.map(([name, value]) => `[${literal(name)}, ${expression(value, "    ")}]`),
    "  ",
  )}];`;

/** A code operation that publishes `keys` of what `statements` return into `tooldata`, and keeps them from the model. */
export function codeStep(statements: readonly string[], keys: readonly string[]) {
  const source_ts = `export default function handler(input) {\n${statements.map((each) => `  ${each}\n`).join("")}}\n`;
  return {
    kind: "code",
    config: { source_ts },
    silent: true,
    publish_fields: keys.map((path) => ({ path, store: "tooldata" })),
  };
}

/** The statement that makes `pairs` of `fields`, by how a list or an object is spelt. A field with no value has none. */
export const PAIRS = {
  /** `tag=a&tag=b`, and an object as JSON. */
  repeated: [
    "const pairs = fields.flatMap(([name, value]) =>",
    '  [value ?? []].flat().map((each) => [name, typeof each === "object" ? JSON.stringify(each) : String(each)]),',
    ");",
  ],
  /** `tag[0]=a&address[city]=Oslo` */
  brackets: [
    "const flatten = ([name, value]: [string, unknown]): string[][] =>",
    '  typeof (value ?? {}) === "object"',
    '    ? Object.entries(value ?? {}).flatMap(([key, each]) => flatten([name + "[" + key + "]", each]))',
    "    : [[name, String(value)]];",
    "const pairs = fields.flatMap(flatten);",
  ],
};

/**
 * The operation that encodes a form, whose names and values are given decoded.
 * The request after it has the body `{{tooldata.KEY}}`.
 */
export const formStep = (fields: FormFields, key = "form", nesting: keyof typeof PAIRS = "repeated") =>
  codeStep(
    [
      fieldList(fields),
      ...PAIRS[nesting],
      `return { ${key}: pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&") };`,
    ],
    [key],
  );

/** The operation that publishes each value under its key. A field whose token has no value is left out, not `null`. */
export const valuesStep = (values: ReadonlyMap<string, Tokened>) =>
  codeStep([`return ${expression(values)};`], [...values.keys()]);
