// What a real run would need and where it would go, worked out before anything is sent.
import { dryRun } from "../../catalog/dry-run";
import { MADE_UP } from "../../dialects/preview";
import { readsOf, type Step, stepsByPath } from "../../model/document";
import { textIn } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Input } from "../../protocol/preview";
import type { Destination } from "../../protocol/send";
import { piecesIn } from "../../run/message";
import { between, masked } from "../../run/pieces";
import type { Request } from "../../run/run";
import { sampleOf } from "../../run/samples";
import type { Host } from "../../run/world";
import { worldOf } from "../../scenarios/world";
import { givenGroups, namesRead } from "../preview/inputs";
import type { Editable } from "../preview/selection";

/** Ends a run before its next request. The message is a clause that says why. */
export class SendStopped extends Error {}

export interface SendPlan {
  /** The values that nobody gave, such as `args.id`, on any path through the tool. */
  readonly standIns: readonly string[];
  /** Every secret that the tool reads. */
  readonly secrets: readonly string[];
  /** Where a dry run's requests go. Real replies may lead the run elsewhere. */
  readonly destinations: readonly Destination[];
}

/** The URL up to its path. A secret may stand for any part of that. */
function originPieces({ url }: Request) {
  const end = /^(?:[^/?#]*\/\/)?[^/?#]*/.exec(masked(url.pieces))?.[0].length;
  return between(url.pieces, 0, end);
}

export function destinationOf(request: Request): Destination {
  const secrets = new Set(piecesIn(request).flatMap(({ secret }) => secret ?? []));
  return { method: request.method, origin: textIn(originPieces(request)), secrets: [...secrets] };
}

function secretsReadBy(steps: readonly Step[]): string[] {
  const reads = steps.flatMap(readsOf);
  return [...new Set(reads.flatMap(({ known, path: [name] }) => (known?.secret && name ? [name] : [])))];
}

/** Whether the dry run invents the value: a stand-in, a made-up phone number, or the first of an argument's choices. */
function isInvented({ name, state, origin }: Input, { tool: { schema } }: Editable): boolean {
  if (state === "stand-in" || origin === MADE_UP) return true;
  return origin === "example" && !!schema && sampleOf(schema, name.split(".").slice(1), { stated: true }) === undefined;
}

export async function planOf(file: FileInProject, editable: Editable, host: Host): Promise<SendPlan> {
  const { tool, setup } = editable;
  const { requests } = await dryRun(file, tool, setup, worldOf(setup, host));
  const everyStep = [...stepsByPath(tool).keys()].map((path) => ({ path }));
  const { before, after } = givenGroups(file, editable, namesRead(editable, { steps: everyStep }));
  // The run's settings, such as its time, have a value of their own where none is given.
  const isValue = (name: string) => editable.dialect.roots.has(name.split(".", 1)[0] as string);
  const inputs = [...before, ...after].flatMap((group) => group.inputs);
  return {
    standIns: inputs.filter((input) => isValue(input.name) && isInvented(input, editable)).map(({ name }) => name),
    secrets: secretsReadBy([...stepsByPath(tool).values()]),
    destinations: requests
      .filter((request) => !originPieces(request).some(({ standIn }) => standIn))
      .map(destinationOf),
  };
}
