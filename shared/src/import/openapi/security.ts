// An operation's security schemes, as the secrets that it sends.
import { field, membersOf, type Node, textOf } from "../../syntax/node";
import { listOf } from "../../text/words";
import { attempt, type Field, refuse, text, Unimportable } from "../request";
import { BASIC } from "../secrets";
import type { OperationContext } from "./context";

export interface SecurityField extends Field {
  /** `header`, `query` or `cookie`. */
  readonly place: string;
}

function credentialOf(scheme: Node | undefined, { newSecret }: OperationContext): SecurityField | undefined {
  const [type, name, place = "header"] = ["type", "name", "in"].map((key) => textOf(scheme, key));
  const authorization = (word: string, what: string, holds?: string) => ({
    place: "header",
    name: "Authorization",
    value: text(`${word} `, newSecret(what, holds)),
  });
  if (type === "apiKey" && name) {
    const secret = /^authorization$/i.test(name)
      ? newSecret(name, "the whole header, with any word such as `Bearer`")
      : newSecret(name);
    return { place, name, value: text(secret) };
  }
  if (type === "oauth2" || type === "openIdConnect")
    return authorization("Bearer", "access token", "an access token, which the tool does not renew");
  const word = type === "http" ? textOf(scheme, "scheme")?.toLowerCase() : undefined;
  if (word === "basic") return authorization("Basic", "basic auth", BASIC);
  return word === "bearer" || word === "token"
    ? authorization(word === "token" ? "Token" : "Bearer", "api key")
    : undefined;
}

/** The credentials of the first requirement that a tool can meet whole. Where they are optional, they are still sent. */
export function credentialsOf(requirements: readonly Node[], context: OperationContext): SecurityField[] {
  const { description } = context;
  const schemes = membersOf(field(field(description.root, "components"), "securitySchemes"));
  // All schemes are read, used here or not, so that a scheme's secret has one name in every tool.
  const all = new Map(
    schemes.map((scheme) => [scheme.key.value, attempt(() => credentialOf(description.resolve(scheme), context))]),
  );
  function credentialCalled(name: string): SecurityField | [] {
    const credential = all.get(name);
    if (credential instanceof Unimportable) throw credential;
    return credential ?? [];
  }
  const options = requirements.map((requirement) => membersOf(requirement).map(({ key }) => key.value));
  for (const names of options) {
    const credentials = names.flatMap(credentialCalled);
    if (names.length > 0 && credentials.length === names.length) return credentials;
  }
  if (options.length === 0 || options.some(({ length }) => length === 0)) return [];
  const needed = options.slice(0, 4).map((names) => listOf(names, "and"));
  const unusable = options.flat().filter((name) => !all.get(name));
  return refuse(
    `it needs the security scheme ${needed.join(", or else ")}, and a tool cannot use ${listOf(unusable, "or")}`,
  );
}
