// The parts of a scenario that are the same for every tool.
import { anyValue, arrayOf, choice, type EitherShape, mapOf, object, type Shape, string } from "../../model/shape";
import { CONTAINS } from "../judging/matching";

export const REPLY = object("a reply", {
  status: { type: "integer", doc: "The reply's HTTP status.", min: 100, max: 599, default: 200 },
  headers: mapOf(string("A header's value."), "The reply's headers."),
  body: anyValue("The reply as JSON, or what the code or the front end returns."),
  text: string("The reply as raw text, in place of `body`."),
  error: string("Nothing comes back, and the call fails with this message."),
});

export const REPLY_OR_LIST: EitherShape = {
  type: "either",
  cases: [{ when: "array", shape: arrayOf(REPLY, "Replies that answer in turn, each once.") }],
  otherwise: REPLY,
};

/** A list with an entry for each thing that happened, or with `$contains` for some of those things. */
export function entriesOf(entry: Shape, doc: string): EitherShape {
  const some = arrayOf(entry, "Entries that the list has in this order, among any others.");
  return {
    type: "either",
    doc: `${doc} An entry matches on the fields that it gives, and each of those matches whole.`,
    cases: [{ when: [CONTAINS], shape: object("a part of a list", { [CONTAINS]: some }) }],
    otherwise: arrayOf(entry, doc),
  };
}

export const REQUEST = object("a request", {
  method: anyValue("The HTTP method."),
  url: anyValue("The final URL, with its query."),
  headers: anyValue("The headers."),
  body: anyValue("The body, or `null`."),
  [CONTAINS]: anyValue("Fields that the request has.", { hidden: true }),
});

export const STEP_FIELDS = {
  status: choice("How the step ended.", { ok: "It did its work.", failed: "It has an `error`." }),
  error: anyValue("Why the step failed."),
  request: { ...REQUEST, doc: "What the step sends." },
};
