// What the operations of a tool get back, going by their code and by the replies in the tool's scenarios.

import { entry } from "../../../collections";
import { type Document, type Step, stepsByPath, type Tool } from "../../../model/document";
import { filledIn, marked, TEXT, type Type, typeOfJson, UNKNOWN, union } from "../../../model/type";
import { fitsRequest, fitsRpc, GAP, splitReplyKey } from "../../../scenarios/reply-key";
import { scenariosFor } from "../../../scenarios/scenario";
import { field, isString, membersOf, type Node, textOf } from "../../../syntax/node";
import { isBroken, parse } from "../../../syntax/parse";
import { IN_BRACES } from "../../../syntax/tokens";
import { code } from "../../../text/markdown";
import { baseName } from "../../../text/paths";
import { asResult } from "../code/returns";
import { isKind } from "../operations";

const urlOf = ({ request }: Step) => request?.url?.value.trim().replace(IN_BRACES, GAP);

function fitsAsWritten(key: string, step: Step): boolean {
  if (isKind(step, "frontend_rpc")) return step.config.method !== undefined && fitsRpc(key, step.config.method.value);
  return step.request !== undefined && fitsRequest(key, step.request.method, urlOf(step) ?? GAP);
}

/** Whether a key may spell out values: `GET /orders/7?full=1` for `/orders/{{args.id}}`. */
function fitsWithValues(key: string, step: Step): boolean {
  const [path] = urlOf(step)?.split(/[?#]/) ?? [];
  if (!step.request || path === undefined) return false;
  const bare = key.replace(/\?.*/s, "");
  const wanted = splitReplyKey(bare).target.split("/");
  const parts = path.split("/");
  const wantedAt = (at: number) => wanted[wanted.length - parts.length + at];
  // Any key would fit a URL that is all tokens, so some of it must be spelt the same.
  if (!parts.some((part, at) => part !== "" && part === wantedAt(at))) return false;
  const filled = parts.map((part, at) => (part.includes(GAP) ? (wantedAt(at) ?? part) : part));
  return fitsRequest(bare, step.request.method, `/${filled.join("/")}`);
}

/** The steps that a key is sure to answer. */
function answeredBy(key: string, steps: readonly Step[]): ReadonlySet<Step> {
  const exact = steps.filter((step) => fitsAsWritten(key, step));
  if (exact.length > 0) return new Set(exact);
  const likely = steps.filter((step) => fitsWithValues(key, step));
  return new Set(likely.length === 1 ? likely : []);
}

function jsonIn(text: string): Node | undefined {
  const syntax = parse(text);
  return isBroken(syntax) ? undefined : syntax.root;
}

/** Nothing is learnt from a reply that fails its operation. */
function sampleIn(reply: Node, step: Step): Type | undefined {
  if (field(reply, "error") || Number(field(reply, "status")?.value) >= 400) return undefined;
  const body = field(reply, "body");
  if (isKind(step, "code")) return body && asResult(typeOfJson(body, "sample"));
  const isRpc = isKind(step, "frontend_rpc");
  const text = isRpc && isString(body) ? body.value : textOf(reply, "text");
  const json = text === undefined ? body : jsonIn(text);
  if (json) return typeOfJson(json, "sample");
  return isRpc && text !== undefined ? asResult(TEXT) : undefined;
}

const returnedBy = (step: Step) =>
  step.code?.returns ? marked(step.code.returns.type, { sources: ["what the code returns"] }) : UNKNOWN;

export function resultTypes(tool: Tool, file: Document | undefined): (step: Step) => Type {
  const scenarios = scenariosFor(file, tool.name?.value);
  if (!file || scenarios.length === 0) return returnedBy;

  const asSeen = { basis: "sample", sources: [`the replies in ${code(baseName(file.path))}`] } as const;
  const paths = new Map(
    [...stepsByPath(tool)].filter(([, step]) => step.hasResult).map(([path, step]) => [step, path]),
  );
  const answered = new Map<string, ReadonlySet<Step>>();
  const answers = (key: string, step: Step) => entry(answered, key, () => answeredBy(key, [...paths.keys()])).has(step);

  function repliesTo(step: Step, scenario: Node): readonly Node[] {
    const path = paths.get(step);
    const reply =
      (path === undefined ? undefined : field(field(scenario, "results"), path)) ??
      membersOf(field(scenario, "replies")).find(({ key }) => answers(key.value, step));
    return reply?.type === "array" ? reply.children : reply ? [reply] : [];
  }

  const known = new Map<Step, Type>();
  return (step) =>
    entry(known, step, () => {
      const samples = scenarios
        .flatMap(({ node }) => repliesTo(step, node))
        .flatMap((reply) => sampleIn(reply, step) ?? []);
      return filledIn(returnedBy(step), marked(union(samples), asSeen));
    });
}
