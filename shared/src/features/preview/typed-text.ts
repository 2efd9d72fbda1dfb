import { asText, jsonText } from "../../model/print";
import { bare, type Value } from "../../model/value";

/** The text for a field, which `read` takes back to the same value. Text is in quotes only where it must be. */
export function typedText(value: Value, read: (text: string) => Value | undefined): string {
  const text = asText(value);
  const back = read(text);
  const isPlain = !/[\r\n]/.test(text) && (back === undefined || bare(back) === bare(value));
  return isPlain ? text : jsonText(value);
}
