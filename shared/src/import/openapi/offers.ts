// The operations of an OpenAPI 3.0 or 3.1 description.
import { bare, type Fields, fieldsOf, textAt } from "../../model/value";
import { clip, sentences, tick } from "../../text/words";
import { fieldsAt, itemsAt } from "../fields";
import { describeName, nameOfRequest, ownerOf, snakeCase } from "../names";
import {
  attempt,
  type Field,
  type ImportedRequest,
  type Note,
  type Offer,
  refuse,
  Text,
  text,
  Unimportable,
} from "../request";
import { baseUrl, secretMaker } from "../secrets";
import { bodyOf } from "./body";
import { Description, prose } from "./description";
import { documentValue } from "./document";
import { parametersOf } from "./parameters";
import { sampleReplyOf } from "./reply";
import { Schemas } from "./schemas";
import { credentialsOf } from "./security";

const METHODS = ["get", "post", "put", "patch", "delete", "head", "options", "trace"];

/** The first server of the nearest level that has any, with the defaults of its variables. `https` goes first. */
function serverOf(levels: readonly Fields[]): { origin: Text; host: string; base: string } {
  const servers = levels.map((level) => itemsAt(level, "servers")).find(({ length }) => length > 0) ?? [];
  const urls = servers
    .map(fieldsOf)
    .map((server) =>
      (textAt(server, "url") ?? "").replace(/\{([^{}]+)\}/g, (whole, name) =>
        String(bare(fieldsAt(fieldsAt(server, "variables"), name).get("default")) || whole),
      ),
    );
  const url = urls.find((each) => each.startsWith("https://")) ?? urls[0] ?? "";
  const [, scheme = "https:", host = "", path = ""] =
    /^(?:(https?:)?\/\/(?:[^/]*@)?([^/?#]*))?([^?#]*)/.exec(url) ?? [];
  if (!host && !path.startsWith("/")) return { origin: text(baseUrl("the API's address")), host, base: "" };
  const base = path.replace(/\/$/, "");
  if (!host) return { origin: text(baseUrl("the API's scheme and host")), host, base };
  const parts = `${scheme}//${host}`.split(/\{([^{}]+)\}/);
  return {
    origin: new Text(parts.map((part, index) => (index % 2 ? { kind: "setting", name: snakeCase(part) } : part))),
    host,
    base,
  };
}

function cookieHeader(cookies: readonly Field[]): Field[] {
  const parts = cookies.flatMap(({ name, value }, index) => [`${index > 0 ? "; " : ""}${name}=`, ...value.parts]);
  return parts.length > 0 ? [{ name: "Cookie", value: new Text(parts) }] : [];
}

function requestOf(
  description: Description,
  template: string,
  item: Fields,
  method: string,
  note: Note,
): ImportedRequest {
  const { root } = description;
  const operation = fieldsAt(item, method);
  const { origin, host, base } = serverOf([operation, item, root]);
  const owner = ownerOf(host || snakeCase(textAt(fieldsAt(root, "info"), "title") ?? "").replace(/_.*/, ""));
  const reading = { description, schemas: new Schemas(description), newSecret: secretMaker(owner), note };

  const credentials = credentialsOf(itemsAt(operation.has("security") ? operation : root, "security"), reading);
  const sentIn = (place: string) => credentials.filter((each) => each.place === place);
  const { path, query, header, cookie } = parametersOf(
    base + template,
    [...itemsAt(item, "parameters"), ...itemsAt(operation, "parameters")],
    reading,
    (place, name) => sentIn(place).some((each) => each.name.toLowerCase() === name.toLowerCase()),
  );
  const [body, type] = bodyOf(operation.get("requestBody"), reading);
  if (body && method === "get") note("The body is left out, since servers drop that of a GET.");
  const sent = method === "get" ? undefined : body;
  const reply = attempt(() => sampleReplyOf(fieldsAt(operation, "responses"), reading));
  if (reply instanceof Unimportable) note(`It has no scenario: ${reply.message}.`);
  if (operation.get("deprecated") === true) note("The description says that it is deprecated.");
  return {
    method: method.toUpperCase(),
    origin,
    path,
    query: [...query, ...sentIn("query")],
    headers: [
      ...sentIn("header"),
      ...header,
      ...cookieHeader([...sentIn("cookie"), ...cookie]),
      ...(sent && type ? [{ name: "Content-Type", value: text(type) }] : []),
    ],
    body: sent,
    definitions: reading.schemas.definitions(),
    sampleReply: reply instanceof Unimportable ? undefined : reply,
  };
}

/** The summary, and then the description's first paragraph if that says more. */
function describe(operation: Fields, name: string): string {
  const summary = prose(textAt(operation, "summary"));
  const detail = prose(
    textAt(operation, "description")
      ?.trim()
      .split(/\n\r?\n/)[0],
  );
  const parts = detail.includes(summary.replace(/\.$/, "")) ? [detail] : [summary, detail];
  const said = sentences(...parts.map((part) => part.replace(/[\p{L}\p{N})`]$/u, "$&.")));
  return prose(said) || `${describeName(name)}.`;
}

/** Undefined for a document that is not OpenAPI. */
export function openApiOffers(source: string): Offer[] | undefined {
  const root = fieldsOf(documentValue(source));
  if (root.has("swagger")) refuse("it is Swagger 2.0. Convert it to OpenAPI 3 first");
  if (!root.has("openapi")) return undefined;
  const version = String(bare(root.get("openapi")));
  if (!/^3(?:\.[01](?:\.|$)|$)/.test(version))
    refuse(`it is OpenAPI ${tick(version)}, and only 3.0 and 3.1 can be read`);

  const description = new Description(root, source.length);
  return [...fieldsAt(root, "paths")].flatMap(([template, written]): Offer[] => {
    if (!template.startsWith("/")) return [];
    const item = attempt(() => description.resolve(written));
    if (item instanceof Unimportable) {
      const name = snakeCase(template) || "root";
      return [{ name, line: clip(template, 200), description: "", read: () => refuse(item.message) }];
    }
    return [...item.keys()]
      .filter((key) => METHODS.includes(key))
      .map((method) => {
        const operation = fieldsAt(item, method);
        const id = textAt(operation, "operationId");
        const name = snakeCase(id ?? "") || nameOfRequest(method.toUpperCase(), template, "root");
        return {
          name,
          id,
          line: clip(`${method.toUpperCase()} ${template}`, 200),
          description: describe(operation, name),
          read: (note) => requestOf(description, template, item, method, note),
        };
      });
  });
}
