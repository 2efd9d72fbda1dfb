// A file's text as the plugin shows it to TypeScript: with a type on the handler's parameter.
import type { Edit, Span } from "#protocol";
import type { Node, TypeScript } from "./typescript";

const TYPE = "Tooldef.Input";

/**
 * The function that is the handler, in the usual ways to write one. The server finds it too, but this must fit the
 * very text that TypeScript has at each keystroke, even one that does not parse.
 */
function handlerIn({ SyntaxKind: kinds }: TypeScript, file: Node): Node | undefined {
  const values = new Map<string, Node | undefined>();
  function visit(node: Node): void {
    if (node.kind === kinds.FunctionDeclaration) {
      if (node.name?.text) values.set(node.name.text, node);
      if (node.modifiers?.some(({ kind }) => kind === kinds.DefaultKeyword)) values.set("default", node);
    } else if (node.kind === kinds.VariableDeclaration) values.set(node.name?.text ?? "", node.initializer);
    else if (node.kind === kinds.ExportAssignment) values.set("default", node.expression);
    else if (node.kind === kinds.ExportSpecifier && node.propertyName)
      values.set(node.name?.text ?? "", node.propertyName);
    else if (node.kind === kinds.BinaryExpression && node.left?.name?.text === "handler")
      values.set("handler", node.right);
    else if (!node.parameters) node.forEachChild(visit);
  }
  file.forEachChild(visit);
  const exported = values.get("default") ?? values.get("handler");
  const handler = exported?.kind === kinds.Identifier ? values.get(exported?.text ?? "") : exported;
  return handler?.parameters && handler;
}

/** A type that the author gave stays, unless it is `any`. */
function typingEdits(handler: Node | undefined, text: string): Edit[] {
  const parameter = handler?.parameters?.find(({ name }) => name?.text !== "this");
  if (!handler || !parameter?.name) return [];
  const { type, name } = parameter;
  if (type) return type.getText() === "any" ? [{ start: type.getStart(), end: type.end, text: TYPE }] : [];
  const [start, end] = [name.getStart(), name.end + (text[name.end] === "?" ? 1 : 0)];
  const isBare = !text.slice(handler.getStart(), start).includes("(");
  return isBare
    ? [
        { start, end: start, text: "(" },
        { start: end, end, text: `: ${TYPE})` },
      ]
    : [{ start: end, end, text: `: ${TYPE}` }];
}

export class TypedText {
  readonly text: string;
  /** In the written text. */
  readonly handler: Span | undefined;
  private readonly edits: readonly Edit[];

  constructor(
    ts: TypeScript,
    readonly written: string,
  ) {
    const handler = handlerIn(ts, ts.createSourceFile("code.ts", written, ts.ScriptTarget.Latest, true));
    this.handler = handler && { start: handler.getStart(), end: handler.end };
    this.edits = typingEdits(handler, written);
    this.text = this.edits.reduceRight(
      (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
      written,
    );
  }

  /** Where an offset of the written text is in the typed one. At the start or the end of the parameter's name, it stays on the name. */
  toTyped(offset: number): number {
    const before = this.edits.filter(({ end, text }) => end < offset || (end === offset && text === "("));
    return before.reduce((sum, { start, end, text }) => sum + text.length - (end - start), offset);
  }

  /** The reverse. An offset in what was added goes to the place where it was added. */
  toWritten(offset: number): number {
    let rest = offset;
    for (const { start, end, text } of this.edits)
      if (rest > start) rest = rest < start + text.length ? start : rest - text.length + (end - start);
    return rest;
  }
}
