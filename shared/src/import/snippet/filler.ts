// Decides what fills each blank of a message, and takes the credentials out of its text.
import { entry } from "../../collections";
import { withoutYour } from "../../text/blanks";
import { credentialsIn, isCredentialField, isCredentialName } from "../../text/credentials";
import { KnownCredentials } from "../known-credentials";
import { describeArgument, identifier, isAscii, snakeCase, UniqueNames } from "../names";
import { type Argument, type OwnerValue, type Placeholder, refuse, Text, text } from "../request";
import { BASIC, secretName, spellsCredential } from "../secrets";
import { type Blank, blanksIn, type SnippetPart, UNQUOTED, withoutVariables, wordBlanksIn } from "./blanks";
import { cutAt } from "./message";

/** Shared by the messages of one source, so that equal credentials share a secret, and different ones do not. */
export class SourceSecrets {
  readonly known = new KnownCredentials();
  private readonly names = new UniqueNames();
  private readonly byValue = new Map<string, OwnerValue>();

  for(value: string, name: string, holds?: string): OwnerValue {
    return entry(this.byValue, value, () => ({ kind: "secret", name: this.names.take(name), holds }));
  }
}

/** Some docs write the type of a value in its place. */
const TYPES = /^(?:string|number|integer|boolean|value)$/;
const BASE64 = /^(?:[A-Za-z\d+/]{4}){1,500}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
const SCHEME = /^[A-Za-z][A-Za-z\d-]{0,23} +(?=\S)/;

export class BlankFiller {
  private readonly arguments = new Map<string, Argument>();
  private readonly secretNames = new Set<string>();

  constructor(
    private readonly secrets: SourceSecrets,
    private readonly owner: string,
    /** The roots of the tokens that the platform fills in itself. */
    private readonly roots: readonly string[],
    readonly recorded = false,
  ) {}

  private secret(name: string, holds?: string): OwnerValue {
    this.secretNames.add(name);
    // A real key may have been pasted between the brackets.
    const isKey =
      this.secrets.known.areIn(name) || (name.match(/\d/g) ?? []).length > 4 || spellsCredential("key", name);
    if (isKey || !isAscii(name)) return this.secrets.for(name, secretName(this.owner, "api key"), holds);
    return {
      holds,
      kind: "secret",
      name: /^[A-Z_][A-Z\d_]*$/.test(name) ? name : snakeCase(name).toUpperCase() || "API_KEY",
    };
  }

  /** The placeholder for a blank that is already a token of the platform's, or is written as `{{secrets.NAME}}`. */
  private asToken({ form, name }: Blank): Placeholder | undefined {
    const [root = "", key] = name.split(".");
    if (key && (root === "secret" || root === "secrets")) return { kind: "secret", name: key };
    return form === "token" && this.roots.includes(root) ? { kind: "token", name } : undefined;
  }

  private placeholderFor(blank: Blank, place: SnippetPart, field: string | undefined, type: string): Placeholder {
    const token = this.asToken(blank);
    if (token) return token;
    const written = blank.name.split(".").at(-1) || "value";
    const isSecret = blank.form === "braces" || blank.form === "colon" ? isCredentialField : isCredentialName;
    if (this.recorded || this.secretNames.has(written) || this.secrets.known.areIn(written) || isSecret(written))
      return this.secret(written);
    const isWords = isAscii(written) && (blank.form === "words" || /^[^a-z]+$| /.test(written));
    const isType = field !== undefined && TYPES.test(written);
    const name = isType ? field : isWords ? snakeCase(withoutYour(written)) : written;
    if (place === "host") return { kind: "setting", name: identifier(name) };
    const schema = new Map([
      ["type", isType && written !== "value" ? written : type],
      ["description", describeArgument(name)],
    ]);
    return entry(this.arguments, name, () => ({ kind: "argument", name, schema, required: true }));
  }

  /** The secret that takes the place of a credential that is spelt out. */
  private spelt(value: string, what: string, holds?: string): OwnerValue {
    this.secrets.known.add(value, what);
    return this.secrets.for(value, secretName(this.owner, what), holds);
  }

  private withoutCredentials(literal: string): (string | Placeholder)[] {
    return this.secrets.known.around(literal, ({ value, name }) => this.spelt(value, name));
  }

  /** The name of a header, parameter or field. No platform fills a secret in there. */
  name(written: string): string {
    if (this.repeatsCredential(written)) refuse("the name of one of its fields repeats a credential");
    return withoutVariables(written);
  }

  repeatsCredential(text: string): boolean {
    return this.secrets.known.areIn(text);
  }

  text(source: string, place: SnippetPart, field?: string): Text {
    const type = source.startsWith(UNQUOTED) ? "number" : "string";
    const marked = blanksIn(source.replace(UNQUOTED, ""), place, this.recorded);
    const parts = marked.flatMap((part) =>
      typeof part === "string" && !this.recorded ? wordBlanksIn(part, place, marked.length === 1, field) : [part],
    );
    return new Text(
      parts.flatMap((part): (string | Placeholder)[] =>
        typeof part === "string" ? this.withoutCredentials(part) : [this.placeholderFor(part, place, field, type)],
      ),
    );
  }

  /** Text that is a credential. `what` names its secret, unless a blank does. */
  private credential(source: string, what: string, holds?: string): (string | Placeholder)[] {
    if (!this.recorded && /^(?:[A-Z]+_)+(?:KEY|TOKEN|SECRET|HERE)$/.test(source)) return [this.secret(source, holds)];
    const parts = blanksIn(source.replace(UNQUOTED, ""), "header", this.recorded);
    const blanks = parts.filter((part) => typeof part !== "string");
    // Text beside the blanks may be a credential, unless it is `name=` or punctuation. Beside a real token, only a long word may.
    const foreign = blanks.some((each) => this.asToken(each)) ? /[\w+/-]{12}/ : /[\p{L}\p{N}]/u;
    const isSpelt = parts.some(
      (part) => typeof part === "string" && foreign.test(part.replace(/[\w-]{1,32}=["']?$/, "")),
    );
    if (isSpelt || blanks.length === 0) return [this.spelt(source, what, holds)];
    return parts.map((part) =>
      typeof part === "string" ? part : (this.asToken(part) ?? this.secret(part.name, holds)),
    );
  }

  /** The header for `user:password`. The user and the password become secrets too, wherever else they stand. */
  basic(login: string): Text {
    for (const part of blanksIn(login, "header", this.recorded))
      if (typeof part !== "string") this.secretNames.add(part.name);
    const secret = this.secrets.for(`Basic ${login}`, secretName(this.owner, "basic auth"), BASIC);
    this.learnLogin(login);
    this.secrets.known.add(btoa(String.fromCharCode(...new TextEncoder().encode(login.slice(0, 1000)))), "basic auth");
    return text("Basic ", secret);
  }

  /** Many APIs take their key as the user, with no password or a dummy such as `X`. */
  private learnLogin(login: string): void {
    const [user, password = ""] = cutAt(login, ":");
    if (password.length <= 1 || (spellsCredential("key", user) && !user.includes("@")))
      this.secrets.known.add(user, "api key");
    this.secrets.known.add(password, "password");
  }

  /** In a recorded command, a field's name alone does not make its value a credential. */
  private isCredential(name: string, value: string, byName: boolean): boolean {
    if (!value || !isCredentialName(name)) return false;
    const isVariable = blanksIn(value, "value", this.recorded).every(
      (part) => typeof part !== "string" && part.form !== "braces",
    );
    return (byName && !this.recorded) || isVariable || spellsCredential(name, value);
  }

  header(name: string, value: string): Text {
    if (!this.isCredential(name, value, true)) return this.text(value, "header", name);
    // Each cookie, and each part of a signed header, may recur by itself.
    for (const { start, end, name: part } of credentialsIn(`${name}: ${value}`))
      this.secrets.known.add(`${name}: ${value}`.slice(start, end), part);
    const [scheme = ""] =
      (/authorization$/i.test(name) ? SCHEME : /^(?:Bearer|Token|Basic) +(?=\S)/i).exec(value) ?? [];
    const rest = value.slice(scheme.length);
    if (!/^basic /i.test(scheme)) return new Text([scheme, ...this.credential(rest, name)]);
    if (/[: ]/.test(rest)) return this.basic(rest);
    if (BASE64.test(rest) && atob(rest).includes(":")) this.learnLogin(atob(rest));
    return new Text([scheme, ...this.credential(rest, "basic auth", BASIC)]);
  }

  /** A value in JSON, or with `inPair` in a query or a form, where a field called just `key` can be a credential too. */
  field(name: string, value: string, inPair = false): Text {
    const byName =
      isCredentialField(name) || (inPair && /^(?:key|appid)$/i.test(name) && /^\{|\d/.test(value) && value.length > 7);
    return this.isCredential(name, value, byName)
      ? new Text(this.credential(value, name))
      : this.text(value, "value", name);
  }
}
