// The credentials that a source spells out. Once a credential is known, it is found wherever else the source repeats it.
import { entry } from "../collections";
import { asText } from "../model/print";
import { isFields, isList, type Value } from "../model/value";
import { decode, spellingsOf } from "../run/encoding";
import { eachNode, field, isString, type Node, type Span, textOf } from "../syntax/node";
import { credentialsIn, isCredentialField, isCredentialName } from "../text/credentials";
import { Dictionary } from "../text/dictionary";
import { spellsCredential } from "./secrets";

export interface KnownCredential {
  readonly value: string;
  /** The header, parameter or field under which it was first seen. */
  readonly name: string;
}

/** A shorter credential turns up elsewhere by chance. */
const SHORTEST = 6;
/** A shorter credential counts only as a whole word. */
const DISTINCT = 12;
/** What documentation writes in place of a credential: `password`, `your-api-key`, `SHOP_KEY`. */
const DUMMY =
  /^(?:(?:your|my|the|api|access|auth|bearer|client|secret|key|token|pass|word|here|user|name|example|string)[ _-]?)+$/i;
const CONSTANT = /^[A-Z]+(?:_[A-Z]+)+$/;

const isWordAt = (text: string, at: number) => /[\p{L}\p{N}]/u.test(text.charAt(at));

/** Whether a match is long, or is a whole word. A word may follow an escape such as `%3D`. */
const standsOut = (text: string, { start, end }: Span) =>
  end - start >= DISTINCT || ((!isWordAt(text, start - 1) || text[start - 3] === "%") && !isWordAt(text, end));

export class KnownCredentials {
  private readonly bySpelling = new Map<string, KnownCredential>();
  private readonly spellings = new Dictionary();

  add(value: string, name: string): void {
    if (DUMMY.test(value) || CONSTANT.test(value)) return;
    for (const spelling of [decode(value), ...spellingsOf(value)].filter(({ length }) => length >= SHORTEST)) {
      entry(this.bySpelling, spelling, () => ({ value, name }));
      this.spellings.add(spelling);
    }
  }

  /** Adds what is surely a credential in any text, such as a comment or the line that sets a variable. */
  addFromText(text: string): void {
    for (const { start, end, name, sure } of credentialsIn(text)) if (sure) this.add(text.slice(start, end), name);
  }

  /** Adds the credentials in JSON: the values of fields with a credential's name, and OpenAPI's examples for such fields. */
  addFromJson(root: Node): void {
    eachNode(root, (node) => {
      if (!isString(node) || node.value.length < SHORTEST || /\s/.test(node.value)) return;
      const isExample = node.key?.value === "example" || node.key?.value === "default";
      const owner = isExample ? node.parent : node;
      const parameter = owner?.key?.value === "schema" ? owner.parent : owner;
      const name = (isExample && field(parameter, "in") ? textOf(parameter, "name") : owner?.key?.value) ?? "";
      if (!isCredentialName(name)) return;
      if (spellsCredential(name, node.value) || (isCredentialField(name) && /\d/.test(node.value)))
        this.add(node.value, name);
    });
  }

  /** `text` in parts, with what `replace` gives in the place of each credential, known or recognised on the spot. */
  around<T>(text: string, replace: (credential: KnownCredential) => T): (string | T)[] {
    const parts: (string | T)[][] = [];
    let done = 0;
    for (const { start, end, name } of credentialsIn(text)) {
      parts.push(this.aroundKnown(text.slice(done, start), replace), [
        replace({ value: text.slice(start, end), name }),
      ]);
      done = end;
    }
    return [...parts, this.aroundKnown(text.slice(done), replace)].flat() as (string | T)[];
  }

  /** `text`, with `replacement` in the place of each credential. */
  replaceIn(text: string, replacement: string): string {
    return this.around(text, () => replacement).join("");
  }

  /** A sample reply that is safe to write: documentation shows keys that look real, and a pasted reply may hold real ones. */
  cleaned(value: Value, name = ""): Value {
    if (isList(value)) return value.map((item) => this.cleaned(item, name));
    if (isFields(value))
      return new Map([...value].map(([key, each]) => [this.replaceIn(key, "example"), this.cleaned(each, key)]));
    if (typeof value !== "string") return this.areIn(asText(value)) ? 0 : value;
    const isCredential = isCredentialField(name) || (isCredentialName(name) && spellsCredential(name, value));
    return isCredential ? "example" : this.replaceIn(value, "example");
  }

  areIn(text: string): boolean {
    return this.aroundKnown(text, () => "").length > 1;
  }

  private aroundKnown<T>(text: string, replace: (credential: KnownCredential) => T): (string | T)[] {
    const parts: (string | T)[] = [];
    let done = 0;
    for (const { start, end } of this.spellings.spansIn(text, (span) => standsOut(text, span))) {
      parts.push(text.slice(done, start), replace(this.bySpelling.get(text.slice(start, end)) as KnownCredential));
      done = end;
    }
    return [...parts, text.slice(done)];
  }
}
