// Parses the source of a code operation, and finds its handler.
import type { Function as AnyFunction, Node, Program, Statement } from "@babel/types";
import { typescriptParser } from "../../../lazy";
import type { Code } from "../../../model/document";
import type { Span } from "../../../syntax/node";
import { type InputUses, spanIn, unwrapped, usesOfInput } from "./input-uses";

export interface Module {
  readonly faults: readonly (Span & { readonly message: string })[];
  readonly lacksHandler?: boolean;
  /** Undefined where the source does not parse, or the handler cannot be seen. */
  readonly uses?: InputUses;
  readonly parses: boolean;
  readonly parameter?: Code["parameter"];
}

/** Code of which nothing is known. */
export const UNREAD: Module = { faults: [], parses: false };

export function parseModule(source: string): Module {
  try {
    const { program } = typescriptParser().parse(source, {
      sourceType: "module",
      plugins: ["typescript", "decorators-legacy"],
      attachComment: false,
      createImportExpressions: true,
    });
    return describe(program, source);
  } catch (error) {
    // Too deep for the parser's stack is not wrong, and nothing is claimed about it.
    if (error instanceof RangeError) return UNREAD;
    if (!(error instanceof SyntaxError)) throw error;
    const start = Math.min((error as { pos?: number }).pos ?? 0, source.length - 1);
    const length = /^\w*/.exec(source.slice(start, start + 80))?.[0].length || 1;
    const message = `This is not valid TypeScript, so the operation cannot run: ${error.message.replace(/\.? \(\d+:\d+\)$/, "")}.`;
    return { faults: [{ start, end: start + length, message }], parses: false };
  }
}

function describe(program: Program, source: string): Module {
  const exported = defaultExport(program) ?? topLevel(program, "handler");
  const handler = exported && functionBehind(program, exported);
  const uses = usesOfInput(program, handler);
  const message = "Code runs with no modules, so this import fails. Remove it, or make it `import type`.";
  const faults = [...program.body.filter(importsValues).map(spanIn), ...uses.imports].map((span) => ({
    ...span,
    message,
  }));
  return {
    faults,
    parses: true,
    lacksHandler: !exported,
    uses: handler && uses,
    parameter: handler && parameterOf(handler, source),
  };
}

function importsValues(statement: Statement): boolean {
  switch (statement.type) {
    case "ImportDeclaration": {
      const { importKind, specifiers } = statement;
      const onlyTypes =
        specifiers.length > 0 &&
        specifiers.every((each) => each.type === "ImportSpecifier" && each.importKind === "type");
      return importKind !== "type" && !onlyTypes;
    }
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
      return Boolean(statement.source) && statement.exportKind !== "type";
    case "TSImportEqualsDeclaration":
      return statement.moduleReference.type === "TSExternalModuleReference" && statement.importKind !== "type";
    default:
      return false;
  }
}

function defaultExport({ body }: Program): Node | undefined {
  for (const statement of body) {
    if (statement.type === "ExportDefaultDeclaration" && statement.declaration.type !== "TSDeclareFunction")
      return statement.declaration;
    if (statement.type !== "ExportNamedDeclaration") continue;
    for (const each of statement.specifiers) {
      if (each.type === "ExportSpecifier" && each.exported.type === "Identifier" && each.exported.name === "default")
        return each.local;
    }
  }
  return undefined;
}

function topLevel({ body }: Program, name: string): Node | undefined {
  for (const statement of body) {
    const declared = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (declared?.type === "FunctionDeclaration" && declared.id?.name === name) return declared;
    if (declared?.type !== "VariableDeclaration") continue;
    const found = declared.declarations.find(({ id }) => id.type === "Identifier" && id.name === name);
    if (found) return found.init ?? found;
  }
  return undefined;
}

function functionBehind(program: Program, exported: Node): AnyFunction | undefined {
  const direct = unwrapped(exported);
  const node = direct.type === "Identifier" ? unwrapped(topLevel(program, direct.name) ?? direct) : direct;
  return node.type === "FunctionDeclaration" ||
    node.type === "FunctionExpression" ||
    node.type === "ArrowFunctionExpression"
    ? node
    : undefined;
}

function parameterOf(handler: AnyFunction, source: string): Code["parameter"] {
  const [first] = handler.params;
  const parameter = first?.type === "AssignmentPattern" ? first.left : first;
  if (parameter?.type !== "Identifier" && parameter?.type !== "ObjectPattern") return undefined;
  const span = spanIn(parameter);
  const parenthesised = source.slice(handler.start ?? 0, span.start).includes("(");
  return {
    ...span,
    annotation: parameter.typeAnnotation ? spanIn(parameter.typeAnnotation) : undefined,
    parenthesised,
  };
}
