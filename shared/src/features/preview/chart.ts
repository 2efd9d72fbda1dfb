// A tool's operations as a tree, each by what it does.
import { platformOf } from "../../dialects";
import type { Dialect } from "../../model/dialect";
import type { Step } from "../../model/document";
import type { Finding } from "../../model/finding";
import type { Caption, ChartNode } from "../../protocol/preview";
import type { Run } from "../../run/run";
import { touches } from "../../syntax/node";
import type { Hide } from "../../text/credentials";
import { clip } from "../../text/words";

const LONGEST_TITLE = 110;
const MOST_FAULTS = 5;

/** A request's path says more about it than its host or its query. */
function requestCaption({ request }: Step): Caption | undefined {
  if (!request) return undefined;
  const url = request.url?.value ?? "";
  const path = url.slice(request.urlParts?.hostEnd, request.urlParts?.pathEnd).replace(/^\}/, "");
  return { icon: "request", title: `${request.method} ${path.length > 1 ? path : url}` };
}

function captionOf(step: Step, dialect: Dialect, hide: Hide): Caption {
  const caption = requestCaption(step) ?? platformOf(dialect).portrayal.captionOf?.(step);
  const title = hide(caption?.title ?? (step.kind || "An operation with no kind"));
  return { icon: caption?.icon ?? "unknown", title: clip(title.replace(/\s+/g, " ").trim(), LONGEST_TITLE) };
}

/** `findings` are in the order of the file. */
export function chartOf(steps: readonly Step[], findings: readonly Finding[], run: Run, dialect: Dialect, hide: Hide) {
  const ran = new Map(run.steps.map((step) => [step.path, step]));
  const captions = new Map<string, Caption>();

  function chain(steps: readonly Step[], prefix: string, findings: readonly Finding[]): ChartNode[] {
    let next = 0;
    return steps.map((step, index) => {
      const path = prefix + index;
      const inside: Finding[] = [];
      for (let finding = findings[next]; finding && finding.span.start < step.node.end; finding = findings[++next]) {
        if (finding.span.start >= step.node.start) inside.push(finding);
      }
      const own = inside.filter(({ span }) => !step.branches.some(({ node }) => touches(node, span.start)));
      const [record, caption] = [ran.get(path), captionOf(step, dialect, hide)];
      captions.set(path, caption);
      return {
        ...caption,
        path,
        state: record ? (record.failure ? "failed" : "run") : "not run",
        faults: own.slice(0, MOST_FAULTS).map(({ severity, message }) => ({ severity, message: hide(message) })),
        branches: step.branches.map(({ name, steps }) => ({
          name,
          taken: record?.branch === name,
          nodes: chain(steps, `${path}.${name}.`, inside),
        })),
      };
    });
  }

  const chart = chain(
    steps,
    "",
    findings.filter(({ severity }) => severity === "error" || severity === "warning"),
  );
  return { chart, captions };
}
