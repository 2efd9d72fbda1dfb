// An operation's security schemes, as the secrets that it sends.
import { type Fields, fieldsOf, textAt, type Value } from "../../model/value";
import { listOf } from "../../text/words";
import { fieldsAt } from "../fields";
import { attempt, type Field, refuse, text, Unimportable } from "../request";
import { BASIC } from "../secrets";
import type { Reading } from "./reading";

export interface SecurityField extends Field {
  /** `header`, `query` or `cookie`. */
  readonly place: string;
}

function credentialOf(scheme: Fields, { newSecret }: Reading): SecurityField | undefined {
  const [type, name, place = "header"] = ["type", "name", "in"].map((key) => textAt(scheme, key));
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
  const word = type === "http" ? textAt(scheme, "scheme")?.toLowerCase() : undefined;
  if (word === "basic") return authorization("Basic", "basic auth", BASIC);
  return word === "bearer" || word === "token"
    ? authorization(word === "token" ? "Token" : "Bearer", "api key")
    : undefined;
}

/** Those of the first requirement that a tool can meet. Where they are optional, they are still sent. */
export function credentialsOf(requirements: readonly Value[], reading: Reading): SecurityField[] {
  const { description } = reading;
  const schemes = fieldsAt(fieldsAt(description.root, "components"), "securitySchemes");
  // All are read, used here or not, so that a scheme's secret has one name in every tool.
  const all = new Map(
    [...schemes].map(([name, scheme]) => [name, attempt(() => credentialOf(description.resolve(scheme), reading))]),
  );
  function credentialCalled(name: string): SecurityField | [] {
    const credential = all.get(name);
    if (credential instanceof Unimportable) throw credential;
    return credential ?? [];
  }
  const options = requirements.map((requirement) => [...fieldsOf(requirement).keys()]);
  for (const names of options) {
    const credentials = names.flatMap(credentialCalled);
    if (names.length > 0 && credentials.length === names.length) return credentials;
  }
  if (options.length === 0 || options.some(({ length }) => length === 0)) return [];
  return refuse(`it needs the security scheme ${listOf(options.flat(), "or")}, which a tool cannot use`);
}
