// Code that asks a date for the local time, which on Talqing is UTC.
import type { CallExpression, Node } from "estree";
import { tick } from "../../../text/words";
import type { CodeFault } from "./module";
import { parentOf } from "./tree";
import { callOf, type Lookup, spelt, type Uses, usesBelow, usesOf } from "./uses";
import type { Variables } from "./variables";

const LOCAL = /^(?:get(?:FullYear|Month|Date|Day|Hours|Minutes)|to(?:Date|Time)String)$/;
const LOCALISED = /^toLocale(?:Date|Time)?String$/;
/** Code that moves a date by hours may be allowing for its zone. */
const SHIFTING = /^set(?:Time|(?:UTC)?(?:Hours|Minutes))$/;

/** The `new Date(…)` that stand for the present moment. */
function presentDates(variables: Variables, input: Uses | undefined): Node[] {
  const names = variables.usesOfGlobal("Date");
  if (names.length === 0) return [];
  const clocks = usesOf(variables, names).lookups.flatMap(({ name, node }) => (name === "now" && callOf(node)) || []);
  const given = input && usesBelow(variables, usesBelow(variables, input, "system_vars"), "now");
  const moments = new Set([...usesOf(variables, clocks).escapes, ...(given?.escapes ?? [])]);
  const isPresent = (node: Node): boolean =>
    moments.has(node) || (node.type === "LogicalExpression" && isPresent(node.left));
  return names
    .flatMap((name) => callOf(name) ?? [])
    .filter(
      ({ type, arguments: [first, second] }) => type === "NewExpression" && !second && (!first || isPresent(first)),
    );
}

function lacksTimeZone({ arguments: given }: CallExpression, variables: Variables): boolean {
  if (given.some(({ type }) => type === "SpreadElement")) return false;
  const options = given[1] && variables.behind(given[1]);
  if (!options) return true;
  const isOther = (key: Node, computed: boolean) => (spelt(key, computed)?.name ?? "timeZone") !== "timeZone";
  return (
    options.type === "ObjectExpression" &&
    options.properties.every((each) => each.type === "Property" && isOther(each.key, each.computed))
  );
}

/** `day.setDate(day.getDate() + 1)` comes out the same in any zone. */
function feedsSetter({ name, node }: Lookup): boolean {
  let outer = parentOf(parentOf(node) ?? node);
  while (outer?.type === "BinaryExpression") outer = parentOf(outer);
  const callee = outer?.type === "CallExpression" ? outer.callee : undefined;
  return (
    callee?.type === "MemberExpression" && spelt(callee.property, callee.computed)?.name === name.replace(/^g/, "s")
  );
}

export function localTimesIn(variables: Variables, input: Uses | undefined): CodeFault[] {
  return presentDates(variables, input).flatMap((date) => {
    const { lookups } = usesOf(variables, [date]);
    if (lookups.some(({ name }) => SHIFTING.test(name))) return [];
    return lookups.flatMap((lookup) => {
      const { name, start, end, node } = lookup;
      const call = callOf(node);
      const isLocalised = call && LOCALISED.test(name) && lacksTimeZone(call, variables);
      if (!isLocalised && !(call && LOCAL.test(name) && !feedsSetter(lookup))) return [];
      const advice = isLocalised
        ? 'Give it the option `timeZone`, as in `{ timeZone: "Europe/London" }`.'
        : "Take the local time from the text of `input.system_vars.now`, or use `Intl.DateTimeFormat` with a `timeZone`. If UTC is meant, use the `getUTC…` methods.";
      return {
        start,
        end,
        message: `Code runs in UTC, so ${tick(name)} goes by UTC and not by the agent's timezone. ${advice}`,
      };
    });
  });
}
