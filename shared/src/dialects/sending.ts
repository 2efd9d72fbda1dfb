// How each platform limits a request. Apart from the list of platforms, so that only `send` loads it.
import type { Dialect } from "../model/dialect";
import type { Step } from "../model/document";
import { MAX_BYTES } from "../syntax/parse";
import { TALQING } from "./talqing";
import { TALQING_LIMITS } from "./talqing/send";

export interface SendLimits {
  /** The time that a step has for all of its requests together. */
  secondsFor(step: Step): number;
  readonly mostReplyBytes: number;
  /** Whether the platform refuses to call a host that this machine may well reach. */
  refuses(host: string): boolean;
}

/** For a platform that documents no limits. */
const OWN_LIMITS: SendLimits = { secondsFor: () => 20, mostReplyBytes: MAX_BYTES, refuses: () => false };

export const sendLimitsOf = (dialect: Dialect): SendLimits =>
  dialect === TALQING.dialect ? TALQING_LIMITS : OWN_LIMITS;
