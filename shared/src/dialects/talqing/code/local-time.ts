// Code that asks a date for the local time, which on Talqing is UTC.
import type { CallExpression, Node } from "estree";
import { tick } from "../../../text/words";
import type { CodeFault } from "./module";
import { parentOf } from "./tree";
import { callOf, type Lookup, literalKey, mayGainFields, type Uses, usesBelow, usesOf } from "./uses";
import type { Variables } from "./variables";

const LOCAL = /^(?:get(?:FullYear|Month|Date|Day|Hours|Minutes)|to(?:Date|Time)String)$/;
const LOCALISED = /^toLocale(?:Date|Time)?String$/;
/** Code that moves a date by hours may be allowing for its zone. */
const SHIFTING = /^set(?:Time|(?:UTC)?(?:Hours|Minutes))$/;

/** The expressions whose value is `Date.now()` or `input.system_vars.now`. */
function presentMoments(variables: Variables, input: Uses | undefined): Set<Node> {
  const { lookups } = usesOf(variables, variables.usesOfGlobal("Date"));
  const clocks = lookups.flatMap(({ name, node }) => (name === "now" && callOf(node)) || []);
  const given = input && usesBelow(variables, usesBelow(variables, input, "system_vars"), "now");
  return new Set([...usesOf(variables, clocks).escapes, ...(given?.escapes ?? [])]);
}

/** Each `new Date(…)` that stands for the present moment. */
function presentDates(variables: Variables, moments: ReadonlySet<Node>): Node[] {
  const isPresent = (node: Node): boolean =>
    moments.has(node) || (node.type === "LogicalExpression" && isPresent(node.left));
  return variables
    .usesOfGlobal("Date")
    .flatMap((name) => callOf(name) ?? [])
    .filter(
      ({ type, arguments: [first, second] }) => type === "NewExpression" && !second && (!first || isPresent(first)),
    );
}

function lacksTimeZone({ arguments: given }: CallExpression, variables: Variables): boolean {
  if (given.some(({ type }) => type === "SpreadElement")) return false;
  const options = given[1] && variables.resolve(given[1]);
  if (!options) return true;
  const uses = usesOf(variables, [options]);
  if (mayGainFields(uses) || uses.lookups.some(({ name }) => name === "timeZone")) return false;
  const isOther = (key: Node, computed: boolean) => (literalKey(key, computed)?.name ?? "timeZone") !== "timeZone";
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
    callee?.type === "MemberExpression" &&
    literalKey(callee.property, callee.computed)?.name === name.replace(/^g/, "s")
  );
}

const GIVE_ZONE = 'Give it the option `timeZone`, as in `{ timeZone: "Europe/London" }`.';
const TAKE_LOCAL =
  "Take the local time from the text of `input.system_vars.now`, or use `Intl.DateTimeFormat` with a `timeZone`. If UTC is meant, use the `getUTC…` methods.";

const inUtc = ({ name, start, end }: Lookup, advice: string): CodeFault => ({
  start,
  end,
  message: `Code runs in UTC, so ${tick(name)} goes by UTC and not by the agent's timezone. ${advice}`,
});

function localMethods({ lookups }: Uses, variables: Variables): CodeFault[] {
  return lookups.flatMap((lookup) => {
    const call = callOf(lookup.node);
    if (call && LOCALISED.test(lookup.name) && lacksTimeZone(call, variables)) return inUtc(lookup, GIVE_ZONE);
    return call && LOCAL.test(lookup.name) && !feedsSetter(lookup) ? inUtc(lookup, TAKE_LOCAL) : [];
  });
}

/** Each `Intl.DateTimeFormat` that has no zone, and formats one of the `present` expressions or, by default, the clock. */
function zonelessFormats(variables: Variables, present: ReadonlySet<Node>): CodeFault[] {
  const formatsPresent = ({ name, node }: Lookup) => {
    const given = /^format(?:ToParts)?$/.test(name) ? callOf(node)?.arguments : undefined;
    return given !== undefined && (!given[0] || present.has(given[0]));
  };
  return usesOf(variables, variables.usesOfGlobal("Intl")).lookups.flatMap((lookup) => {
    const made = lookup.name === "DateTimeFormat" ? callOf(lookup.node) : undefined;
    const isWrong = made && lacksTimeZone(made, variables) && usesOf(variables, [made]).lookups.some(formatsPresent);
    return isWrong ? inUtc(lookup, GIVE_ZONE) : [];
  });
}

export function localTimesIn(variables: Variables, input: Uses | undefined): CodeFault[] {
  const moments = presentMoments(variables, input);
  const dates = presentDates(variables, moments)
    .map((date) => usesOf(variables, [date]))
    .filter(({ lookups }) => !lookups.some(({ name }) => SHIFTING.test(name)));
  return [
    ...dates.flatMap((uses) => localMethods(uses, variables)),
    ...zonelessFormats(variables, new Set([...moments, ...dates.flatMap(({ escapes }) => escapes)])),
  ];
}
