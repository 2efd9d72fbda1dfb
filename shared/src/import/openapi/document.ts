// The text of a description, in JSON or YAML, as a JSON tree. Both are held to the same limits.

import { Composer, isAlias, isMap, isScalar, isSeq, Lexer, Parser, type Scalar } from "yaml";
import { asText, jsonText } from "../../model/print";
import { fieldsOf, listIn, Traced, type Value } from "../../model/value";
import { lineAt } from "../../syntax/lines";
import type { Node } from "../../syntax/node";
import { isBroken, MAX_BYTES, MAX_SIZE, parse } from "../../syntax/parse";
import { buildTree, MAX_DEPTH } from "../../syntax/tree";
import { refuse } from "../request";

const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep`;

function jsonTree(text: string): Node {
  const syntax = parse(text);
  if (syntax.tooDeep) refuse(TOO_DEEP);
  if (!syntax.root || isBroken(syntax)) refuse(`line ${lineAt(text, syntax.errors[0]?.start ?? 0)} is not valid JSON`);
  return syntax.root;
}

/** The parser is fed a word at a time, so that it can be stopped before it goes too deep. */
function* yamlTokens(text: string) {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH + 2) refuse(TOO_DEEP);
  }
  yield* parser.end();
}

const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** A number keeps its spelling where JSON has it too, so that a long integer loses no digit. */
function scalarValue({ value, source = "" }: Scalar): Value {
  if (typeof value !== "number") return value as string | boolean | null;
  if (!Number.isFinite(value)) return null;
  return source !== String(value) && JSON_NUMBER.test(source) ? new Traced(value, [{ text: source }]) : value;
}

/** A value, and its size and depth with every alias written out. */
interface Measured {
  readonly value: Value;
  readonly size: number;
  readonly depth: number;
}

/** The library's own conversion counts aliases, which refuses a common anchor and still lets merges multiply. */
function yamlValue(text: string): Value {
  const [document] = new Composer({ schema: "core", uniqueKeys: false, resolveKnownTags: false }).compose(
    yamlTokens(text),
  );
  const [error] = document?.errors ?? [];
  if (error)
    refuse(`line ${lineAt(text, error.pos[0])} is not valid YAML (${error.code.toLowerCase().replaceAll("_", " ")})`);
  const anchors = new Map<string, Measured>();

  function container(value: Value, children: readonly Measured[]): Measured {
    const size = children.reduce((sum, child) => sum + child.size, 1);
    const depth = children.reduce((most, child) => Math.max(most, child.depth), 0) + 1;
    if (size > MAX_BYTES) refuse(`its aliases make it over ${MAX_SIZE}`);
    return depth > MAX_DEPTH ? refuse(TOO_DEEP) : { value, size, depth };
  }

  function measure(node: unknown): Measured {
    if (isSeq(node)) {
      const items = node.items.map(convert);
      return container(
        items.map(({ value }) => value),
        items,
      );
    }
    if (isMap(node)) {
      const pairs = node.items.map(({ key, value }) => [convert(key), convert(value)] as const);
      const fields = new Map<string, Value>();
      const measured = container(fields, pairs.flat());
      for (const [{ value: key }, { value }] of pairs) {
        if (key !== "<<") fields.set(asText(key), value);
        else
          for (const [name, each] of (listIn(value) ?? [value]).flatMap((merged) => [...fieldsOf(merged)]))
            if (!fields.has(name)) fields.set(name, each);
      }
      return measured;
    }
    const value = isScalar(node) ? scalarValue(node) : null;
    return { value, size: asText(value).length, depth: 0 };
  }

  function convert(node: unknown): Measured {
    if (isAlias(node))
      return (
        anchors.get(node.source) ??
        refuse(`the alias on line ${lineAt(text, node.range?.[0] ?? 0)} has no whole anchor before it`)
      );
    const measured = measure(node);
    const anchor = (node as { anchor?: string } | null)?.anchor;
    if (anchor) anchors.set(anchor, measured);
    return measured;
  }

  return convert(document?.contents).value;
}

/** For JSON that tooldef has written itself, which may be longer than the limit on input. */
export const treeOf = (json: string): Node => buildTree(json).root ?? refuse(TOO_DEEP);

export const documentTree = (text: string): Node =>
  /^\s*\{\s*["/]/.test(text) ? jsonTree(text) : treeOf(jsonText(yamlValue(text)));
