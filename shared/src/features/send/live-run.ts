// A run whose requests are really sent. It is the dry run's driver with another world, and does no I/O itself.
import { dryRun } from "../../catalog/dry-run";
import { sendLimitsOf } from "../../dialects/sending";
import { type Step, stepsByPath } from "../../model/document";
import { asText } from "../../model/print";
import { type HttpMessage, splitUrl } from "../../model/request";
import { valueOfJson } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Row } from "../../protocol/preview";
import type { Destination, SentRequest } from "../../protocol/send";
import { describeRequest } from "../../run/describe";
import { SECRET_OPENING } from "../../run/encoding";
import { httpMessageOf, piecesIn } from "../../run/message";
import type { Request, Run } from "../../run/run";
import type { Sandbox } from "../../run/sandbox";
import type { ExternalCall, Host, Reply, World } from "../../run/world";
import { worldOf } from "../../scenarios/world";
import { tick } from "../../text/words";
import type { Editable } from "../preview/selection";
import { type CredentialStore, learnFromReply, learnSecret } from "./credentials";
import { disagreementsOf } from "./disagreements";
import { destinationOf, SendStopped } from "./plan";
import { checkingSecrets } from "./secrets-in-code";

/** What the program that runs the core does for a real run. */
export interface Sender {
  readonly credentials: CredentialStore;
  /** The values of the secrets that the user has given before the run. */
  readonly secrets: ReadonlyMap<string, string>;
  /** Gets the user's consent to a request, and the values of its secrets. Throws `SendStopped` without them. */
  approve(destination: Destination, rows: readonly Row[]): Promise<ReadonlyMap<string, string>>;
  exchange(message: HttpMessage, limits: { seconds: number; mostBytes: number }): Promise<Reply>;
}

export interface LiveExchange {
  readonly call: ExternalCall;
  readonly sent: SentRequest;
  /** Has both its `text` and, if that is JSON, its `body`. */
  readonly reply: Reply;
  /** Where the reply differs from the scenario's, a sentence each. */
  readonly disagreements: readonly string[];
}

export interface LiveRun {
  /** The run, or the reason why it was stopped. */
  readonly run: Run | SendStopped;
  readonly exchanges: readonly LiveExchange[];
  /** What the real clock said, in milliseconds since 1970. */
  readonly now: number;
}

const SECRET_MARK = new RegExp(SECRET_OPENING, "i");

/** A note for the user if the platform would refuse to call this host. */
export function hostNote({ origin }: Destination, { dialect }: Pick<Editable, "dialect">): string | undefined {
  const { host } = splitUrl(origin);
  if (!host || !sendLimitsOf(dialect).refuses(host)) return undefined;
  return `This machine may reach ${host}, but ${dialect.name} refuses loopback and private addresses.`;
}

function stopIfMadeUp(request: Request, guessedAt: string | undefined): void {
  const standIn = piecesIn(request).find((piece) => piece.standIn);
  if (standIn) throw new SendStopped(`${tick(standIn.text)} is only a stand-in`);
  if (guessedAt !== undefined) throw new SendStopped(`the test of step ${guessedAt} has only a stand-in`);
}

/** The run has made these checks already, but without the values of the secrets. */
function stopIfSpoiltBySecret({ url, headers }: HttpMessage): void {
  if (!/^https?:\/\//i.test(url))
    throw new SendStopped("with its secret filled in, the URL does not start with http:// or https://");
  const [name] = headers.find(([, value]) => /[\r\n]/.test(value)) ?? [];
  if (name) throw new SendStopped(`a secret in the header ${tick(name)} has a line break, perhaps at its end`);
}

/** Fails a reply that has `<secret:NAME>`. If code passed that text on, the secret's value would be sent in its place. */
function unlessItNamesSecret(reply: Reply): Reply {
  const texts = [asText(reply.body ?? reply.text ?? ""), ...reply.headers.values()];
  const error = "the reply has the text `<secret:`, which tooldef would take for a secret";
  return texts.some((text) => SECRET_MARK.test(text)) ? { status: 0, headers: new Map(), error } : reply;
}

/** The same world, but code runs even where the scenario states its result. */
const runningCode = (world: World): World => ({
  ...world,
  reply: (call) => (call.kind === "code" ? undefined : world.reply(call)),
});

/** With a dry run's numbers, an id or an idempotency key that code makes up would repeat on every send. */
const withRandomSeeds = (sandbox: Sandbox): Sandbox => ({
  validate: (job, signal) => sandbox.validate(job, signal),
  runCode: (job, fetch, signal) =>
    sandbox.runCode({ ...job, seed: 1 + Math.floor(Math.random() * 2 ** 30) }, fetch, signal),
});

export async function runLive(file: FileInProject, editable: Editable, host: Host, sender: Sender): Promise<LiveRun> {
  const { dialect, tool } = editable;
  const { credentials } = sender;
  const steps = stepsByPath(tool);
  const limits = sendLimitsOf(dialect);
  // A real reply is taken as it is, so a path that it lacks gets no stand-in.
  const setup = { ...editable.setup, wholeReplies: new Set(steps.keys()) };
  const scenario = runningCode(worldOf(setup, host));
  const exchanges: LiveExchange[] = [];
  const spent = new Map<string, number>();
  const known = new Map(sender.secrets);
  const sandbox = checkingSecrets(host.sandbox, known);
  let guessedAt: string | undefined;

  async function send(call: ExternalCall & { request: Request }): Promise<Reply> {
    const { path, request } = call;
    stopIfMadeUp(request, guessedAt);
    const secrets = await sender.approve(destinationOf(request), describeRequest(request, credentials.hide));
    for (const [name, value] of secrets) {
      known.set(name, value);
      learnSecret(credentials, value);
    }
    const message = httpMessageOf(request, secrets);
    stopIfSpoiltBySecret(message);

    const seconds = Math.max(1, limits.secondsFor(steps.get(path) as Step) * 1000 - (spent.get(path) ?? 0)) / 1000;
    const start = Date.now();
    const received = await sender.exchange(message, { seconds, mostBytes: limits.mostReplyBytes });
    const milliseconds = Date.now() - start;
    const reply = unlessItNamesSecret({ ...received, body: valueOfJson(received.text ?? "") });
    spent.set(path, (spent.get(path) ?? 0) + milliseconds);
    learnFromReply(credentials, reply);

    const expected = await scenario.reply(call);
    const outcome = reply.error === undefined ? { status: reply.status } : { error: reply.error };
    const sent = { step: path, method: request.method, url: String(request.url.value), ...outcome, milliseconds };
    exchanges.push({ call, sent, reply, disagreements: expected ? disagreementsOf(expected, reply) : [] });
    return reply;
  }

  const world: World = {
    ...host,
    sandbox: withRandomSeeds(sandbox),
    now: scenario.now,
    // The front end and the phone are not here, so the scenario answers for them.
    reply: (call) => ("request" in call ? send(call) : scenario.reply(call)),
    guessBranch(path) {
      guessedAt ??= path;
      return undefined;
    },
  };
  try {
    // A dry run first, so that code which computes with a secret stops the run before its first request.
    await dryRun(file, tool, editable.setup, runningCode(worldOf(editable.setup, { ...host, sandbox })));
    return { run: await dryRun(file, tool, setup, world), exchanges, now: world.now };
  } catch (error) {
    if (error instanceof SendStopped) return { run: error, exchanges, now: world.now };
    throw error;
  }
}
