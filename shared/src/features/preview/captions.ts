// Names each step by what it does, such as `GET /slots` or `Say “Hello”`.
import { entry } from "../../collections";
import { platformOf } from "../../dialects";
import type { Dialect } from "../../model/dialect";
import type { Step } from "../../model/document";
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

/** An edit elsewhere leaves a step the same object, so each is named once. */
const knownSteps = new WeakMap<Step, Caption>();

/** The title may still hold a credential. */
export const plainCaptionOf = (step: Step, dialect: Dialect): Caption =>
  entry(knownSteps, step, () => {
    const caption = requestCaption(step) ?? platformOf(dialect).preview.captionOf?.(step);
    return caption ?? { icon: "unknown", title: step.kind || "An operation with no kind" };
  });

/** A caption is made only when it is asked for, since most steps of a large tool are not shown. */
export function captionsOf(steps: ReadonlyMap<string, Step>, dialect: Dialect, hide: Hide): Captions {
  const made = new Map<string, Caption>();
  const shown = ({ icon, title }: Caption) => ({
    icon,
    title: clip(hide(title).replace(/\s+/g, " ").trim(), LONGEST_TITLE),
  });
  return {
    get(path) {
      const step = steps.get(path);
      return step && entry(made, path, () => shown(plainCaptionOf(step, dialect)));
    },
  };
}
