// The limits under which Talqing sends a request, which `tooldef send` keeps too.
import type { Step } from "../../model/document";
import { isKind } from "./operations";
import { kind as code } from "./operations/code";
import { secondsOf } from "./operations/fields";
import { kind as http } from "./operations/http";
import { isUnreachable } from "./rules/urls";
import { MAX_REPLY_BYTES } from "./runtime/http";

export const TALQING_LIMITS = {
  secondsFor: (step: Step): number =>
    isKind(step, "code")
      ? secondsOf(step.config.timeout, code.shape.timeout)
      : secondsOf(isKind(step, "http") ? step.config.timeout : undefined, http.shape.timeout),
  mostReplyBytes: MAX_REPLY_BYTES,
  refuses: isUnreachable,
};
