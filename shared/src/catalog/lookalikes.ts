// Files of other platforms, which have a field or two in common with ours.
import { field, isObject, itemsOf, type Node, textOf } from "../syntax/node";

const has = (node: Node, ...names: string[]) => names.some((name) => field(node, name));
const isOfType = (node: Node, ...types: string[]) => types.includes(textOf(node, "type") ?? "");

/** The first match names the file. Vapi comes before OpenAI, since its tools are OpenAI's with more fields. */
const LOOKALIKES: readonly [label: string, fits: (node: Node) => boolean][] = [
  [
    "a Vapi tool",
    (node) =>
      isOfType(node, "apiRequest", "transferCall", "endCall", "dtmf") ||
      (isOfType(node, "function") && has(node, "server", "messages", "async")),
  ],
  ["a Vapi assistant", (node) => has(node, "firstMessage", "firstMessageMode", "transcriber")],
  [
    "a Retell tool",
    (node) =>
      has(node, "speak_during_execution", "speak_after_execution", "response_variables") ||
      isOfType(node, "custom", "transfer_call", "press_digit", "check_availability_cal", "book_appointment_cal"),
  ],
  ["a Retell agent", (node) => has(node, "response_engine", "general_prompt", "general_tools")],
  ["an ElevenLabs tool", (node) => has(node, "api_schema", "tool_config") || isOfType(node, "webhook", "client")],
  ["an ElevenLabs agent", (node) => has(node, "conversation_config")],
  [
    "an OpenAI tool",
    (node) =>
      isObject(field(node, "function")) ||
      (isObject(field(node, "parameters")) && (isOfType(node, "function") || !has(node, "url"))),
  ],
];

/** Names the other platform's format that an object or a list has. Undefined if it has one of our own `marks`. */
export function lookalikeOf(node: Node, marks: readonly string[]): string | undefined {
  const labelOf = (each: Node) => (has(each, ...marks) ? undefined : LOOKALIKES.find(([, fits]) => fits(each))?.[0]);
  const items = itemsOf(node);
  return items[0] && items.every(labelOf) ? labelOf(items[0]) : labelOf(node);
}
