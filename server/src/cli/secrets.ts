import { Hider } from "#core";

const stars = ({ length }: string) => "*".repeat(length);

/** In JSON: an escape, a quote, a word or a number, or a run of anything else. */
const JSON_PART = /\\u.{4}|\\.|"|[\w.+-]+|[^"\\\w.+-]+/gs;

function isJsonText(text: string): boolean {
  try {
    return /^[[{]/.test(text) && JSON.parse(text);
  } catch {
    return false;
  }
}

/** Takes from `hidden` only what leaves `json` valid: an escape goes whole, and a number becomes a string. */
function keptValid(json: string, hidden: string): string {
  let isInString = false;
  return json.replace(JSON_PART, (part: string, at: number) => {
    const starred = hidden.slice(at, at + part.length);
    if (part === '"') isInString = !isInString;
    if (part === '"' || starred === part) return part;
    if (isInString) return part.startsWith("\\") ? stars(part) : starred;
    return /^-?\d/.test(part) ? `"${starred}"` : part;
  });
}

/** The credentials that a command has come across. Its files are searched only once there is something to print. */
export class Secrets {
  private readonly hider = new Hider();
  private readonly unsearched: string[] = [];
  private readonly values: string[] = [];

  addText(text: string): void {
    this.unsearched.push(text);
  }

  addValue(value: string): void {
    if (value) this.values.push(value);
    // This way it is also known when it is encoded, or cut short.
    this.addText(JSON.stringify({ api_key: value }));
  }

  /** The text keeps its length, so that offsets into it hold. */
  hide(text: string): string {
    for (const source of this.unsearched.splice(0)) this.hider.learn(source);
    return this.values.reduce((rest, value) => rest.replaceAll(value, stars), this.hider.hide(text));
  }

  /** The same for a whole result, which stays JSON if it is. */
  hideInResult(text: string): string {
    const hidden = this.hide(text);
    return hidden !== text && isJsonText(text) ? keptValid(text, hidden) : hidden;
  }
}
