import { once } from "../../../collections";
import { respellings } from "../../../lowering/respellings";
import type { Problem } from "../../../model/finding";
import type { StringNode } from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, sentences, tick } from "../../../text/words";

/** Node lists some zones only by their former names, and an old Node lacks the newest. */
const UNLISTED = ["UTC", "America/Coyhaique", "Asia/Ho_Chi_Minh", "Asia/Kathmandu", "Asia/Kolkata", "Europe/Kyiv"];
export const zones = once(() => new Set([...Intl.supportedValuesOf("timeZone"), ...UNLISTED]));

/** Node also takes offsets, small letters and abbreviations such as `PST`, which are no IANA names. */
const ONLY_FOR_NODE = /(?:^|\/)[^A-Z]|^(?!CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|WET)[A-Z]{3}$/;

function isAlias(name: string): boolean {
  if (ONLY_FOR_NODE.test(name)) return false;
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    return timeZone === name || timeZone.toLowerCase() !== name.toLowerCase();
  } catch {
    return false;
  }
}

const cityOf = (zone: string) => zone.slice(zone.lastIndexOf("/") + 1).replaceAll(" ", "_");

/** The zones whose city is near the written city, whatever continent is written. */
function zonesNear(name: string): string[] {
  const city = cityOf(name).toLowerCase();
  const near = [...zones()].filter((zone) => nearest(city, [cityOf(zone)]).length > 0);
  const nearestCities = nearest(city, near.map(cityOf));
  return near.filter((zone) => nearestCities.includes(cityOf(zone)));
}

export function timezoneFault(node: StringNode): Problem | undefined {
  const name = node.value.trim();
  if (!name || zones().has(name) || isAlias(name)) return undefined;
  const meant = zonesNear(name);
  return {
    span: node,
    message: sentences(
      `${tick(name)} is not a timezone.`,
      didYouMean(meant) || "Give an IANA name, such as `Europe/London`.",
    ),
    fixes: () => respellings(contentOf(node), meant),
  };
}
