import type { Dialect } from "../model/dialect";
import type { Read, Step, Template } from "../model/document";
import { jsonPieces, jsonText, piecesOf } from "../model/print";
import { readText, standsAlone } from "../model/spans";
import { bare, listIn, type Piece, Traced, tracedText, type Value, valueIn } from "../model/value";
import { isString, type Member, type Node } from "../syntax/node";
import { MAX_BYTES, MAX_SIZE } from "../syntax/parse";
import { type Encoding, encodePieces, pairOf } from "./encoding";
import { Failure } from "./failure";
import { changeText } from "./pieces";

export type LookUp = (read: Read) => Value | undefined;

/** The memory that a piece takes beside its text, counted in characters. */
const PIECE_COST = 16;

/** A few operations that each double a value would fill any memory, so a run may read only so much in all. */
export function withinLimit(lookUp: LookUp): LookUp {
  let room = MAX_BYTES;
  return (read) => {
    const value = lookUp(read);
    for (const { text } of value === undefined ? [] : piecesOf(value)) room -= text.length + PIECE_COST;
    if (room < 0)
      throw new Failure("limit", `the values of this run pass ${MAX_SIZE}, which is more than tooldef follows`);
    return value;
  };
}

/** Fills in one step's tokens, as the dialect's treatments say. It makes one pass: a value is never scanned. */
export class Substitution {
  private readonly templates: Map<Node, Template>;

  constructor(
    step: Step,
    private readonly dialect: Dialect,
    private readonly lookUp: LookUp,
  ) {
    this.templates = new Map(step.templates.map((template) => [template.node, template]));
  }

  /** Any JSON, with the tokens in its strings filled in. */
  value(node: Node | undefined): Value {
    return node ? valueIn(node, (string) => this.typed(string) ?? this.text(string) ?? null) : null;
  }

  /** The value of a lone token, where it keeps its type. */
  private typed(node: Node): Value | undefined {
    const read = this.loneRead(node);
    if (!read || !this.dialect.treatment(read).keepsType) return undefined;
    const value = this.lookUp(read) ?? null;
    const inner = bare(value) ?? null;
    const token = readText(read);
    const pieces =
      typeof inner === "string" ? this.pieces(read, value) : jsonPieces(value).map((piece) => ({ ...piece, token }));
    return new Traced(inner, pieces);
  }

  private loneRead(node: Node): Read | undefined {
    const read = this.templates.get(node)?.reads[0];
    return read && standsAlone(read) ? read : undefined;
  }

  /** A string with its tokens as text. Undefined where a missing value takes the whole string with it. */
  text(node: Node, encoding: Encoding = "none"): Traced | undefined {
    const source = isString(node) ? node.value : jsonText(valueIn(node));
    const pieces: Piece[] = [];
    let done = 0;
    let trimmed = false;
    const literal = (end?: number) => encodePieces([{ text: source.slice(done, end) }], encoding);
    for (const read of this.templates.get(node)?.reads ?? []) {
      const { missing, trims = false } = this.dialect.treatment(read);
      const value = this.lookUp(read) ?? null;
      if (bare(value) === null && missing === "literal") continue;
      if (bare(value) === null && (missing === "left out" || missing === "dropped")) return undefined;
      trimmed = trims;
      if (!trimmed) pieces.push(...literal(read.start));
      for (const piece of this.pieces(read, value)) pieces.push(piece);
      done = read.end;
    }
    if (!trimmed) pieces.push(...literal());
    return tracedText(pieces);
  }

  private pieces(read: Read, value: Value): Piece[] {
    const { spell, stripsControls, encoding } = this.dialect.treatment(read);
    const kept = value instanceof Traced && typeof value.value === "string";
    const spelt = kept ? value.pieces : [{ text: bare(value) === null ? "" : spell(value) }];
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed
    const cleaned = (text: string) => (stripsControls ? text.replace(/[\u0000-\u001f\u007f]/g, "") : text);
    const token = readText(read);
    return encodePieces(changeText(spelt, cleaned), encoding).map((piece) => ({ ...piece, token }));
  }

  headers(members: readonly Member[]): Map<string, Traced> {
    const resolved = members.map((member) => [member.key.value, this.text(member)] as const);
    return new Map(resolved.filter((header): header is [string, Traced] => header[1] !== undefined));
  }

  /** For each entry of a query that has a value, its encoded pairs. An array repeats its name. */
  query(members: readonly Member[], encoding: Encoding): Piece[][][] {
    return members.flatMap((member) => {
      const read = this.loneRead(member);
      const list = read && listIn(this.lookUp(read));
      const pair = (value: readonly Piece[]) => pairOf(member.key.value, value, encoding);
      if (read && list) return [list.map((item) => pair(this.pieces(read, item)))];
      const text = this.text(member, encoding);
      return text ? [[pair(text.pieces)]] : [];
    });
  }
}
