// The `import` and `export` statements of one file, as far as joining it to others needs them.
import type { Identifier, Node, Statement, StringLiteral } from "@babel/types";
import { rememberingSmall } from "../../../collections";
import type { Span } from "../../../syntax/node";
import { type CodeFault, syntaxFaultOf } from "./module";
import { parseTypeScript } from "./parse";
import { isTypeOnly } from "./tree";

/** `name` in the other file, which this file knows, or exports again, as `alias`. */
export interface ImportedName extends Span {
  readonly name: string;
  readonly alias: string;
  readonly isType: boolean;
}

/** A statement that takes something from a file of the project. Its span is that of the quoted path. */
export interface Import extends Span {
  readonly path: string;
  /** `import { a }`, `export { a } from`, or `export * from`. */
  readonly form: "import" | "export" | "export all";
  readonly names: readonly ImportedName[];
  /** `import type`, which runs nothing of the other file. */
  readonly isType: boolean;
}

export interface Statements {
  readonly imports: Import[];
  /** The local name behind each name that the file exports. */
  readonly exports: Map<string, string>;
  /** The file's top-level names, each with whether it is only a type. */
  readonly declared: Map<string, boolean>;
  /** What is left out when the file is joined, in the order of the text. */
  readonly cuts: Span[];
  readonly faults: CodeFault[];
}

const spanOf = ({ start, end }: Node): Span => ({ start: start as number, end: end as number });
const nameOf = (node: Identifier | StringLiteral) => (node.type === "Identifier" ? node.name : node.value);

/** `import type { A }` or `import { type A }`. */
function importsOnlyTypes(statement: Statement): boolean {
  const specifiers: readonly Node[] = ("specifiers" in statement && statement.specifiers) || [];
  return isTypeOnly(statement) || (specifiers.length > 0 && specifiers.every(isTypeOnly));
}

/** The names that a declaration or a pattern binds. */
function namesIn(node: Node | null | undefined): string[] {
  if (!node) return [];
  switch (node.type) {
    case "Identifier":
      return [node.name];
    case "VariableDeclaration":
      return node.declarations.flatMap(namesIn);
    case "ObjectPattern":
      return node.properties.flatMap((each) => namesIn(each.type === "RestElement" ? each : each.value));
    case "ArrayPattern":
      return node.elements.flatMap(namesIn);
    case "AssignmentPattern":
      return namesIn(node.left);
    case "RestElement":
      return namesIn(node.argument);
    default:
      return "id" in node ? namesIn(node.id) : [];
  }
}

class Reader implements Statements {
  readonly imports: Import[] = [];
  readonly exports = new Map<string, string>();
  readonly declared = new Map<string, boolean>();
  readonly cuts: Span[] = [];
  readonly faults: CodeFault[] = [];

  /** The entry is the file that `$file` names. Its exports stay, since Talqing finds the handler by them. */
  constructor(private readonly isEntry: boolean) {}

  private refuse(node: Node, message: string): void {
    this.faults.push({ ...spanOf(node), message });
  }

  read(statement: Statement): void {
    const from = "source" in statement ? statement.source : undefined;
    if (from) {
      if (/^\.\.?(?:\/|$)/.test(from.value)) this.readImport(statement, from);
      // Two files may import the same type from a package, which must not be declared twice.
      else if (!this.isEntry && importsOnlyTypes(statement)) this.cuts.push(spanOf(statement));
    } else if (!this.isEntry) this.readDeclaration(statement);
  }

  private readImport(statement: Statement, from: StringLiteral): void {
    const form =
      statement.type === "ImportDeclaration" ? "import" : "specifiers" in statement ? "export" : "export all";
    const isType = importsOnlyTypes(statement);
    if (form !== "import" && this.isEntry && !isType)
      this.refuse(statement, "This cannot be joined into one module. Import the name, and then export it.");
    const names = (("specifiers" in statement && statement.specifiers) || []).flatMap((each): ImportedName | [] => {
      const common = { ...spanOf(each), isType: isType || isTypeOnly(each) };
      if (each.type === "ImportSpecifier") return { ...common, name: nameOf(each.imported), alias: each.local.name };
      if (each.type === "ExportSpecifier") return { ...common, name: nameOf(each.local), alias: nameOf(each.exported) };
      if (!isType)
        this.refuse(each, "Only named exports can be joined into one module. Write `import { name } from …`.");
      return [];
    });
    this.imports.push({ ...spanOf(from), path: from.value, form, names, isType });
    this.cuts.push(spanOf(statement));
  }

  private readDeclaration(statement: Statement): void {
    if (statement.type === "ExportDefaultDeclaration" || statement.type === "TSExportAssignment") {
      const { start } = spanOf(statement);
      const message =
        "A file that is imported may have only named exports, since Talqing would take a default export for the handler. Move what is shared into a file without one.";
      this.faults.push({ start, end: start + "export".length, message });
    }
    const isExport = statement.type === "ExportNamedDeclaration";
    const declaration = isExport ? statement.declaration : statement;
    const isType = /^TS(?:Interface|TypeAlias)/.test(declaration?.type ?? "");
    for (const name of namesIn(declaration)) {
      this.declared.set(name, isType && this.declared.get(name) !== false);
      if (isExport) this.exports.set(name, name);
    }
    if (!isExport) return;
    for (const each of statement.specifiers)
      if (each.type === "ExportSpecifier") this.exports.set(nameOf(each.exported), nameOf(each.local));
    this.cuts.push({ ...spanOf(statement), ...(declaration && { end: spanOf(declaration).start }) });
  }
}

function statementsOf(text: string, isEntry: boolean): Statements {
  const reader = new Reader(isEntry);
  try {
    for (const statement of parseTypeScript(text).body) reader.read(statement);
  } catch (error) {
    reader.faults.push(
      syntaxFaultOf(error, text) ?? { start: 0, end: 0, message: "This file is nested too deeply to be joined." },
    );
  }
  return reader;
}

export const statementsOfHelper = rememberingSmall((text): Statements => {
  const whole = statementsOf(text, false);
  // The imports above a syntax error still count, so that they follow a file that is moved.
  const head = whole.faults.length > 0 && whole.imports.length === 0 ? statementsOfEntry(text) : undefined;
  return head ? { ...whole, imports: head.imports } : whole;
});

const statementsOfPart = rememberingSmall((text) => statementsOf(text, true));

/** The end of an import by a relative path. It may also match in a comment or a string. */
const RELATIVE_PATH = /\b(?:from|import)\s*(["'])\.(?:\\.|(?!\1)[^\\\r\n])*\1[ \t]*;?/g;

/**
 * Undefined if the entry imports no file. Mostly only the text up to the last import is parsed, so a keystroke below
 * the imports costs nothing here, and a syntax error there does not hide them.
 */
export function statementsOfEntry(text: string): Statements | undefined {
  const last = [...text.matchAll(RELATIVE_PATH)].at(-1);
  if (!last) return undefined;
  const head = statementsOfPart(text.slice(0, last.index + last[0].length));
  const statements = head.faults.length === 0 ? head : statementsOfPart(text);
  return statements.imports.length > 0 ? statements : undefined;
}
