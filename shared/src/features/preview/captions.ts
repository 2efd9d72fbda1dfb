// Names each step by what it does, such as `GET /slots` or `Say “Hello”`.
import { entry } from "../../collections";
import { platformOf } from "../../dialects";
import type { Dialect } from "../../model/dialect";
import { type Step, stepsByPath, type Tool } from "../../model/document";
import type { Caption } from "../../protocol/preview";
import type { Hide } from "../../text/credentials";
import { clip } from "../../text/words";

const LONGEST_TITLE = 110;

/** By the step's path. */
export type Captions = Pick<ReadonlyMap<string, Caption>, "get">;

/** A request's path says more about it than its host or its query. */
function requestCaption({ request }: Step): Caption | undefined {
  if (!request) return undefined;
  const url = request.url?.value ?? "";
  const path = url.slice(request.urlParts?.hostEnd, request.urlParts?.pathEnd).replace(/^\}/, "");
  return { icon: "request", title: `${request.method} ${path.length > 1 ? path : url}` };
}

function captionOf(step: Step, dialect: Dialect, hide: Hide): Caption {
  const caption = requestCaption(step) ?? platformOf(dialect).preview.captionOf?.(step);
  const title = hide(caption?.title ?? (step.kind || "An operation with no kind"));
  return { icon: caption?.icon ?? "unknown", title: clip(title.replace(/\s+/g, " ").trim(), LONGEST_TITLE) };
}

/** A caption is made only when it is asked for, since most steps of a large tool are not on the path taken. */
export function captionsOf(tool: Tool, dialect: Dialect, hide: Hide): Captions {
  const [steps, made] = [stepsByPath(tool), new Map<string, Caption>()];
  return {
    get(path) {
      const step = steps.get(path);
      return step && entry(made, path, () => captionOf(step, dialect, hide));
    },
  };
}
