// The operations of a description in OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0.
import { field, isOn, itemsOf, type Member, membersOf, type Node, textOf } from "../../syntax/node";
import { clip, sentences, tick } from "../../text/words";
import { describeName, ownerOf, snakeCase } from "../names";
import {
  attempt,
  type Field,
  type ImportedRequest,
  type Note,
  refuse,
  type SourceRequest,
  Text,
  text,
  Unimportable,
} from "../request";
import { baseUrl, secretMaker } from "../secrets";
import { bodyOf } from "./body";
import { SchemaConverter } from "./converter";
import { Description, fitted } from "./description";
import { documentTree, treeOf } from "./document";
import { namesFor } from "./names";
import { parametersOf } from "./parameters";
import { sampleReplyOf } from "./reply";
import { credentialsOf } from "./security";
import { upgraded } from "./swagger";

const METHODS = ["get", "post", "put", "patch", "delete", "head", "options", "trace"];

/** The first server of the nearest level that has any, with the defaults of its variables. `https` goes first. */
function serverOf(levels: readonly Node[]): { origin: Text; host: string; base: string } {
  const servers = levels.map((level) => itemsOf(field(level, "servers"))).find(({ length }) => length > 0) ?? [];
  const urls = servers.map((server) =>
    (textOf(server, "url") ?? "").replace(/\{([^{}]+)\}/g, (whole, name) =>
      String(field(field(field(server, "variables"), name), "default")?.value || whole),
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

interface Operation {
  readonly id: string | undefined;
  readonly method: string;
  readonly template: string;
  readonly node: Node;
  /** The path item, whose parameters and servers its operations share. */
  readonly item: Node;
}

function requestOf({ method, template, node, item }: Operation, description: Description, note: Note): ImportedRequest {
  const { root } = description;
  const { origin, host, base } = serverOf([node, item, root]);
  const owner = ownerOf(host || snakeCase(textOf(field(root, "info"), "title") ?? "").replace(/_.*/, ""));
  const context = { description, converter: new SchemaConverter(description), newSecret: secretMaker(owner), note };

  const credentials = credentialsOf(itemsOf(field(node, "security") ?? field(root, "security")), context);
  const sentIn = (place: string) => credentials.filter((each) => each.place === place);
  const parameters = [item, node].flatMap((level) => itemsOf(field(level, "parameters")));
  const { path, query, header, cookie } = parametersOf(base + template, parameters, credentials, context);
  const [body, type] = bodyOf(field(node, "requestBody"), context);
  if (body && method === "get") note("The body is left out, since servers drop that of a GET.");
  const sent = method === "get" ? undefined : body;
  const reply = attempt(() => sampleReplyOf(field(node, "responses"), context));
  if (reply instanceof Unimportable) note(`It has no scenario: ${reply.message}.`);
  if (isOn(node, "deprecated")) note("The description says that it is deprecated.");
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
    definitions: context.converter.definitions(),
    sampleReply: reply instanceof Unimportable ? undefined : reply,
  };
}

/** The summary, and then the description's first paragraph if that says more. */
function describe({ node }: Operation, name: string, description: Description): string {
  const summary = description.plainText(textOf(node, "summary"));
  const [detail = ""] = description.paragraphs(textOf(node, "description"));
  const parts = detail.includes(summary.replace(/\.$/, "")) ? [detail] : [summary, detail];
  const said = sentences(...parts.map((part) => part.replace(/[\p{L}\p{N})`]$/u, "$&.")));
  return fitted(said) || `${describeName(name)}.`;
}

/** The description as OpenAPI 3. Undefined for any other document. */
function rootOf(source: string): Node | undefined {
  const root = documentTree(source);
  const [swagger, openApi] = [field(root, "swagger"), field(root, "openapi")];
  if (!swagger && !openApi) return undefined;
  const version = String((openApi ?? swagger)?.value);
  if (!(openApi ? /^3(?:\.[01](?:\.|$)|$)/ : /^2(?:\.0)?$/).test(version))
    refuse(`it is version ${tick(version)}, and only OpenAPI 3.0 and 3.1, and Swagger 2.0, can be read`);
  return openApi ? root : treeOf(upgraded(root));
}

/** A path that cannot be read is listed all the same, so that the reason is given. */
function unreadable({ key }: Member, { message }: Unimportable): SourceRequest {
  return {
    name: snakeCase(key.value) || "root",
    line: clip(key.value, 200),
    description: "",
    read: () => refuse(message),
  };
}

/** Undefined for a document that is neither OpenAPI nor Swagger. */
export function openApiRequests(source: string): SourceRequest[] | undefined {
  const root = rootOf(source);
  if (!root) return undefined;
  const description = new Description(root, source.length);
  const operations: Operation[] = [];
  const refused: SourceRequest[] = [];
  for (const path of membersOf(field(root, "paths")).filter(({ key }) => key.value.startsWith("/"))) {
    const item = attempt(() => description.resolve(path) ?? path);
    if (item instanceof Unimportable) refused.push(unreadable(path, item));
    else
      for (const node of membersOf(item).filter(({ key }) => METHODS.includes(key.value)))
        operations.push({
          id: textOf(node, "operationId"),
          method: node.key.value,
          template: path.key.value,
          node,
          item,
        });
  }
  const requests = namesFor(operations).map((name, index): SourceRequest => {
    const operation = operations[index] as Operation;
    return {
      name,
      id: operation.id,
      line: clip(`${operation.method.toUpperCase()} ${operation.template}`, 200),
      description: describe(operation, name, description),
      read: (note) => requestOf(operation, description, note),
    };
  });
  return [...requests, ...refused];
}
