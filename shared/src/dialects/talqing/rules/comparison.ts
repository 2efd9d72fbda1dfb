import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { respellings } from "../../../lowering/respellings";
import { eachStep, type Read, readsOf, type Step } from "../../../model/document";
import type { Fix, Problem } from "../../../model/finding";
import { readText, standsAlone } from "../../../model/spans";
import { isOneOf, knownValuesOf, type Type } from "../../../model/type";
import { valueIn } from "../../../model/value";
import type { Attachment } from "../../../project/facts";
import { replace } from "../../../syntax/edits";
import { addMember, inlineJson } from "../../../syntax/insert";
import { isContainer, isString, type Node, type Scalar } from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, tick } from "../../../text/words";
import { isThereAtStart, sessionsOf } from "../agent/starting";
import { traitsOf } from "../agent-traits";
import { tool } from "../examples";
import { forKind, type Operation } from "../operations";
import { areEqual, numberIn } from "../python/text";
import { CLOCK_KEYS, PHONE_KEYS } from "../tokens/roots";
import { SESSIONS } from "../tokens/sessions";
import { kindsOf } from "./dead-end";
import { firstOptional, isHookArgument } from "./optional-args";

const sizeIs = (right: string) =>
  tool(
    { size: { enum: ["small", "large"] } },
    inlineJson({ kind: "if", config: { left: "{{args.size}}", op: "eq", right } }),
  );

const DIRECTIONS = ["inbound", "outbound"];

type Objection = Omit<Problem, "span"> | undefined;

const clockKeyOf = ({ root, path: [key] }: Read) =>
  root === "system_vars" && key !== undefined && CLOCK_KEYS.includes(key) ? key : undefined;

const isStored = ({ root }: Read) => root === "tooldata" || root === "userdata";

/** Whether the read may find no value at all, which is `null` in a comparison. */
function mayBeMissing(read: Read, scope: Scope): boolean {
  const { root, path } = read;
  const [key = ""] = path;
  if (scope.isEnsured(root, key)) return false;
  if (root === "args") return firstOptional(scope.tool.schema, path) !== undefined && !isHookArgument(key, scope);
  if (root === "system_vars") {
    const lacksPhone = ({ agent }: Attachment) =>
      sessionsOf(agent, scope.surroundings.settings).some((session) => SESSIONS[session].phoneKeys !== "always");
    return PHONE_KEYS.includes(key) && (scope.agents.length === 0 || scope.agents.some(lacksPhone));
  }
  if (root === "vars")
    return scope.agents.some(
      ({ agent }) => !traitsOf(agent).required.includes(key) && !agent.defaults.some(([name]) => name === key),
    );
  const writes = scope.namesOf(root, key);
  if (!isStored(read) || scope.isUnsure || writes.some(({ optional }) => !optional)) return false;
  return root === "tooldata" ? writes.length > 0 : !isThereAtStart(key, scope.surroundings);
}

/** Says why a literal can never equal the value that it is compared with. */
function mismatch(literal: Node, read: Read, scope: Scope): Objection {
  const type = scope.typeOf(read);
  if (literal.type === "null" || isContainer(literal)) return undefined;
  const shown = String(literal.value);
  const token = tick(readText(read));

  if (clockKeyOf(read) === "time" && /^\d\d?:\d\d(?::\d\d)?$/.test(shown.trim())) {
    return {
      message: `${token} is written as in \`7:26 PM\`, so it never equals ${tick(shown)}. Write the time in that way, or compare times in a \`code\` step.`,
    };
  }
  if (literal.value === "" && mayBeMissing(read, scope)) {
    return {
      message: `${token} may be missing, and a missing value is \`null\`, which does not equal \`""\`. It then takes the branch for a value that is there. Test it with \`exists\`.`,
    };
  }
  if (read.root === "system_vars" && read.path[0] === "direction" && !["", ...DIRECTIONS].includes(shown)) {
    return {
      message: `${token} is never ${tick(shown)}, so one branch is never taken. It is ${listOf(DIRECTIONS, "or")}.`,
      fixes: () => (isString(literal) ? respellings(contentOf(literal), DIRECTIONS) : []),
    };
  }
  if (isOneOf(type, "boolean") && (literal.value === "true" || literal.value === "false")) {
    return {
      message: `${token} is a boolean, which never equals the text ${tick(`"${shown}"`)}. Write ${tick(shown)} without quotes.`,
      fixes: () => [{ title: `Change to ${tick(shown)}`, edits: [replace(literal, shown)] }],
    };
  }
  const { choices, basis } = type;
  const value = valueIn(literal);
  if (isOneOf(type, "boolean") && !areEqual(true, value) && !areEqual(false, value))
    return {
      message: `${token} is a boolean, so it never equals ${tick(shown)}. Compare it with \`true\` or \`false\`.`,
    };
  if (!choices || choices.some((choice) => areEqual(choice, value))) return undefined;
  const names = choices.map(String);
  const meant = isString(literal) ? nearest(shown, names) : [];
  // A sample may lack a value, and a constant in this tool may be a switch that its author changes by hand.
  const isSwitch =
    basis !== "schema" && choices.length === 1 && scope.namesOf(read.root, read.path[0] ?? "").length > 0;
  if (meant.length === 0 && (basis === "sample" || isSwitch)) return undefined;
  return {
    message: `${token} is never ${tick(shown)}, so one branch is never taken. ${didYouMean(meant) || `It is ${listOf(names, "or")}.`}`,
    fixes: () => (isString(literal) ? respellings(contentOf(literal), meant) : []),
  };
}

/** Describes the value for a message, such as "an array". Undefined if it could be a number. */
function asNonNumber(read: Read, type: Type): string | undefined {
  if (isOneOf(type, "array", "object")) return kindsOf(type);
  const isWord = (choice: Scalar) => typeof choice === "string" && numberIn(choice) === undefined;
  const areWords = type.basis !== "sample" && type.choices?.length && type.choices.every(isWord);
  return clockKeyOf(read) || areWords ? "text that is no number" : undefined;
}

function judge(op: string | undefined, side: Node, other: Node | undefined, step: Step, scope: Scope): Objection {
  const templateOf = (of: Node | undefined) => step.templates.find(({ node }) => node === of);
  const loneRead = (of: Node | undefined) => templateOf(of)?.reads.find(standsAlone);
  const template = templateOf(side);
  const isLiteral = !template || template.reads.length + template.misses.length === 0;

  if (op === "eq" || op === "neq") {
    const read = isLiteral ? loneRead(other) : undefined;
    return read && mismatch(side, read, scope);
  }
  if (op !== "gt" && op !== "lt") return undefined;
  const outcome = `${tick(op)} compares numbers, so this fails the operation on every call.`;
  if (isLiteral) return numberIn(valueIn(side)) === undefined ? { message: `${outcome} Write a number.` } : undefined;
  const read = loneRead(side);
  const kind = read && asNonNumber(read, scope.typeOf(read));
  return read && kind
    ? { message: `${tick(readText(read))} is ${kind}, and ${outcome} Work a number out in a \`code\` step.` }
    : undefined;
}

const isNo = (value: Scalar) => value === false || (typeof value === "string" && /^(?:no|false)$/i.test(value));

/** `exists` on a stored answer holds for a "no" as well. */
function existingNo({ tests: read, config, configNode, branches }: Operation<"if">, scope: Scope): Objection {
  if (!read || !isStored(read)) return undefined;
  // After an operation that may fail, `exists` asks whether it succeeded.
  if (scope.namesOf(read.root, read.path[0] ?? "").at(-1)?.optional) return undefined;
  // A `then` that reads the value again has asked only whether there is an answer yet.
  let isReadAgain = false;
  eachStep(branches.find(({ name }) => name === "then")?.steps ?? [], (step) => {
    isReadAgain ||= readsOf(step).some(({ root, path }) => root === read.root && `${path}` === `${read.path}`);
  });
  if (isReadAgain) return undefined;
  const type = scope.typeOf(read);
  const no = knownValuesOf(type).find(isNo);
  if (no === undefined) return undefined;
  const { op, right } = config;
  const comparing = (text: string): Fix[] =>
    op && configNode && !right && isOneOf(type, "boolean")
      ? [
          {
            title: "Test whether it is `true`",
            edits: [replace(op, '"eq"'), ...addMember(text, configNode, "right", true)],
          },
        ]
      : [];
  return {
    message: `${tick(readText(read))} can be ${tick(JSON.stringify(no))}, and that exists too, so \`then\` runs for it. Compare it with \`eq\`.`,
    fixes: comparing,
  };
}

export const badComparison: Rule = {
  code: "bad-comparison",
  explored: "also",
  severity: "warning",
  explanation:
    'An `if` does not test what it seems to. Under `gt` or `lt`, a side is no number, which fails the operation. Under `eq` or `neq`, a literal is one that the other side never equals: it is outside the `enum`, or outside what code and other tools store, or is text against a boolean, or a 24-hour time against `system_vars.time`. A missing value does not equal `""`. And `exists` holds for a stored `false`, `"no"` or `"false"`, which is reported unless `then` reads the value again.',
  example: () => ({ wrong: sizeIs("Large"), right: sizeIs("large") }),
  ...forKind("if", (step, scope, report) => {
    const { left, op, right } = step.config;
    const existing = existingNo(step, scope);
    if (left && existing) return report({ span: left, ...existing });
    const sides = [left, right];
    // One mistake, such as `{{system_vars.time}} gt "17:00"`, spoils both sides.
    for (const index of [1, 0]) {
      const side = sides[index];
      const objection = side && judge(op?.value, side, sides[1 - index], step, scope);
      if (side && objection) return report({ span: side, ...objection });
    }
  }),
};
