// What Talqing asks of operations and tools beyond the shape of each field.

import type { Rule } from "../../../analysis/rule";
import type { Lowering } from "../../../lowering/lowering";
import { eachStep, type Step } from "../../../model/document";
import { inlineJson } from "../../../syntax/insert";
import { field, headOf, isOn, itemsOf, type Member, type Node, spanOf, wholeOf } from "../../../syntax/node";
import { tick } from "../../../text/words";
import { API, chain, say } from "../examples";
import { isKind, isOperation } from "../operations";
import type { OperationOf } from "../operations/kind";
import { consequence } from "../tokens/places";
import { isReservedKey, RESERVED_PREFIX } from "../tokens/roots";

const END = { kind: "end_call" };

export const noOperations: Rule = {
  code: "no-operations",
  severity: "error",
  explanation: "A tool has no operations. It can be saved, but not published.",
  example: () => ({
    wrong: inlineJson({ name: "bye", operations: [] }),
    right: inlineJson({ name: "bye", operations: [END] }),
  }),
};

export function checkNotEmpty(operations: Node | undefined, lowering: Lowering): void {
  if (operations?.type !== "array" || operations.children.length > 0) return;
  lowering.report(noOperations, {
    span: wholeOf(operations),
    message: `A tool needs at least one operation. ${consequence("publish")}`,
  });
}

export const afterTerminal: Rule = {
  code: "after-terminal",
  severity: "error",
  explanation:
    "An operation follows an `if`, `handoff`, `transfer` or `end_call`, each of which ends its list. The branches of an `if` never rejoin, so what comes after it goes into each branch.",
  example: () => ({ wrong: chain(inlineJson(END), say("Goodbye")), right: chain(say("Goodbye"), inlineJson(END)) }),
};

export function checkSequence(steps: readonly Step[], lowering: Lowering): void {
  const index = steps.findIndex((step) => isOperation(step) && step.definition.isTerminal);
  const [terminal, next] = [steps[index], steps[index + 1]];
  if (!isOperation(terminal) || !next) return;
  const advice = terminal.definition.branches
    ? "Its branches never rejoin, so move this into them."
    : "Move this before it.";
  lowering.refuse(afterTerminal, {
    span: next.kindNode ?? headOf(next.node),
    message: `Nothing may follow ${tick(terminal.kind)}. ${advice}`,
    related: [{ ...spanOf(terminal.kindNode), message: "The list ends here." }],
  });
}

const publishing = (more: object) =>
  inlineJson({
    kind: "http",
    config: { method: "GET", url: API },
    publish_fields: [{ path: "id", store: "userdata" }],
    ...more,
  });

export const backgroundPublish: Rule = {
  code: "background-publish",
  severity: "error",
  explanation:
    "A background operation has `publish_fields`. The run does not wait for its result, so there is nothing to publish from.",
  example: () => ({ wrong: publishing({ background_execution: true }), right: publishing({}) }),
};

const setting = (key: string) => inlineJson({ kind: "set_variable", config: { key, value: 1, store: "userdata" } });

export const reservedKey: Rule = {
  code: "reserved-key",
  severity: "error",
  explanation: `A \`userdata\` key starts with \`${RESERVED_PREFIX}\`, which the platform keeps for itself.`,
  example: () => ({ wrong: setting(`${RESERVED_PREFIX}_visits`), right: setting("visits") }),
};

export function checkWrites(
  { writes, isInBackground }: OperationOf,
  published: Member | undefined,
  lowering: Lowering,
): void {
  if (isInBackground && published && itemsOf(published).length > 0) {
    lowering.report(backgroundPublish, {
      span: published.key,
      message: `The run does not wait for a background operation, so it cannot publish. Remove \`publish_fields\` or \`background_execution\`. ${consequence("publish")}`,
    });
  }
  for (const { root, key, node } of writes) {
    if (isReservedKey(root, key))
      lowering.refuse(reservedKey, {
        span: node,
        message: `\`userdata\` keys that start with \`${RESERVED_PREFIX}\` are the platform's own. Choose another.`,
      });
  }
}

export const longRunningConflict: Rule = {
  code: "long-running-conflict",
  severity: "error",
  explanation:
    "`long_running_task` is set together with `silent`, a `transfer` or a `handoff`, which Talqing refuses. With `disable_interruptions` it is a warning.",
  example: () => ({
    wrong: inlineJson({ name: "bye", long_running_task: true, silent: true, operations: [END] }),
    right: inlineJson({ name: "bye", long_running_task: true, operations: [END] }),
  }),
};

export function checkLongRunning(tool: Node, steps: readonly Step[], lowering: Lowering): void {
  const flag = field(tool, "long_running_task");
  if (flag?.value !== true) return;
  let rival = isOn(tool, "silent") ? "`silent`" : undefined;
  eachStep(steps, (step) => {
    if (isKind(step, "transfer") || isKind(step, "handoff")) rival ??= `a ${tick(step.kind)}`;
  });
  const span = wholeOf(flag);
  if (rival) {
    lowering.report(longRunningConflict, {
      span,
      message: `A long-running tool cannot have ${rival}, and Talqing will refuse it. Remove one of the two.`,
    });
  } else if (isOn(tool, "disable_interruptions")) {
    const message =
      "A long-running tool lets the conversation go on, which `disable_interruptions` works against, and Talqing will warn of it. Remove one of the two.";
    lowering.report(longRunningConflict, { span, message, severity: "warning" });
  }
}
