// Remembers what code did, since the search runs the same code on the same input many times.
import { entry } from "../collections";
import type { CodeOutcome, Fetched, FetchRequest, Sandbox } from "../run/sandbox";

/** Code that runs longer than this would make a search of thousands of runs take hours. */
const MOST_SECONDS = 2;
/** Code that has hit a limit this often is not run on new input any more. */
const MOST_LIMITS_HIT = 2;
/** When the keys take more characters than this, the cache starts again. */
const MOST_CHARACTERS = 30_000_000;

/** What code does next, given the replies that it has had: it sends a request, or it ends. */
interface Point {
  request?: FetchRequest;
  outcome?: CodeOutcome;
  /** By the reply to `request`. */
  next?: Map<string, Point>;
}

/** The cache can be kept from one search to the next, since it goes by the text of the code. */
export class CodeCache {
  private readonly bySource = new Map<string, Map<string, Point>>();
  private characters = 0;

  private pointIn(points: Map<string, Point>, key: string): Point {
    return entry(points, key, () => {
      this.characters += key.length;
      return {};
    });
  }

  /** A sandbox for one search, which answers from the cache where it can. */
  around(sandbox: Sandbox): Sandbox {
    const limitsHit = new Map<string, CodeOutcome[]>();
    const limited: Sandbox["runCode"] = async (job, ...rest) => {
      const earlier = entry(limitsHit, job.source, () => []);
      const outcome =
        earlier[MOST_LIMITS_HIT - 1] ??
        (await sandbox.runCode({ ...job, seconds: Math.min(job.seconds, MOST_SECONDS) }, ...rest));
      if (hitLimit(outcome) && !earlier.includes(outcome)) earlier.push(outcome);
      return outcome;
    };
    return { ...sandbox, runCode: (...call) => this.run(limited, ...call) };
  }

  private async run(runCode: Sandbox["runCode"], ...[job, fetch, signal]: Parameters<Sandbox["runCode"]>) {
    if (this.characters > MOST_CHARACTERS) {
      this.bySource.clear();
      this.characters = 0;
    }
    const { source, input, unknowns, now } = job;
    const start = this.pointIn(
      entry(this.bySource, source, () => new Map()),
      `${now} ${JSON.stringify(unknowns)} ${input}`,
    );
    const after = (point: Point, reply: Fetched) => {
      point.next ??= new Map();
      return this.pointIn(point.next, JSON.stringify(reply));
    };

    // The requests are made even where the answer is known, since the run records them.
    const replies: Fetched[] = [];
    let point = start;
    while (point.request) {
      replies.push(await fetch(point.request));
      point = after(point, replies.at(-1) as Fetched);
    }
    if (point.outcome) return point.outcome;

    point = start;
    const answer = async (request: FetchRequest) => {
      const reply = replies.shift() ?? (await fetch(request));
      point.request = request;
      point = after(point, reply);
      return reply;
    };
    const outcome = await runCode(job, answer, signal);
    // Code that timed out may finish on another try.
    if (!hitLimit(outcome)) point.outcome = outcome;
    return outcome;
  }
}

const hitLimit = ({ ending }: CodeOutcome) => "kind" in ending && ending.kind === "limit";
