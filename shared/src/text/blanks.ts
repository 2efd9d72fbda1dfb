// Blanks that a vendor's documentation writes as plain words, such as `VISIT_ID` and `your-room-id`.
// Import turns them into arguments, and `leftover-placeholder` reports those that are left in a tool.
import type { Span } from "../syntax/node";

/** A blank ends in a word that says what to fill in. That tells it from `EUR_USD` and `your-order-shipped`. */
const ENDING = "ID|SID|UUID|GUID|KEY|TOKEN|SECRET|SLUG|NAME|NUMBER|EMAIL|HERE";
const YOURS_ENDING = `${ENDING}|PASSWORD|USERNAME|URL|ADDRESS|DOMAIN|SUBDOMAIN|INSTANCE|WORKSPACE|PROJECT|ACCOUNT|ORG`;
const CAPITALS = new RegExp(`^(?:[A-Z][A-Z\\d]*_)+(?:${ENDING})$`);
const YOURS = new RegExp(`^your[-_](?:[a-z\\d]+[-_])*(?:${YOURS_ENDING})$`, "i");

const lettersOf = (name: string) => name.replace(/[-_]/g, "").toLowerCase();

/** Whether a whole value is a blank. In capitals it may be a constant, unless it only repeats the name of its `field`. */
export const isBlankValue = (value: string, field = ""): boolean =>
  YOURS.test(value) || (CAPITALS.test(value) && lettersOf(value) === lettersOf(field));

const SEGMENT = /(?<=\/)[A-Za-z][\w-]{3,99}(?=[/.:]|\s*$)/g;
const isBlankSegment = (word: string) => CAPITALS.test(word) || YOURS.test(word);

/** The segments of a path, and the first label of a host, that are blanks. `address` has no query. */
export function blanksInAddress(address: string): Span[] {
  // Few addresses have a blank, and `match` is several times faster than `matchAll`.
  if (!address.match(SEGMENT)?.some(isBlankSegment)) return [];
  return [...address.matchAll(SEGMENT)]
    .filter(([word]) => isBlankSegment(word))
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

/** A blank's name, without the "your" that speaks to the reader. */
export const withoutYour = (name: string): string => name.replace(/^your[-_ ]/i, "");
