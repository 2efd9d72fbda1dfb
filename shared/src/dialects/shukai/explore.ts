// Explores a Shukai tool: on each of its triggers, with and without a signed-in visitor.
import { exploreAlone } from "../../explore/alone";
import { gapFault, gapsIn, sentText } from "../../explore/gaps";
import { type Fault, type Outcome, stepsOf } from "../../explore/outcome";
import type { Sample } from "../../explore/samples";
import type { Explorer, Judge, Search } from "../../explore/search";
import { ToolSearch } from "../../explore/tool-search";
import { readsOf, type Tool } from "../../model/document";
import { dig, type Fields, fieldsOf, type Value, withValueAt } from "../../model/value";
import { spanOf } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { tick } from "../../text/words";
import { triggersOf } from "./lower";
import { isAvailable, ROOTS } from "./roots";

function faultsIn(outcome: Outcome): Fault[] {
  return stepsOf(outcome).flatMap(({ record, index }): Fault[] => {
    const { failure, sent } = record;
    if (failure?.kind === "value" && failure.place.node) {
      const [what, advice] = [
        `the request cannot be sent: ${failure.message}`,
        "Put the value in the query or the body.",
      ];
      return [{ code: "crashes", span: spanOf(failure.place.node), what, advice, index }];
    }
    return (sent.length > 0 ? gapsIn(record, outcome) : []).map((read) => {
      const advice =
        read.root === "user"
          ? "Send the token as `Authorization: Bearer {{user}}`, which is dropped when there is none."
          : "Give the value a field of its own.";
      return gapFault(read, index, sentText(read, record), advice);
    });
  });
}

const JUDGE: Judge = { faultsIn };

/** A sample's values, with an unknown one for each that the tool reads and the sample lacks. */
function givenOn(trigger: string, hasUser: boolean, tool: Tool, { given }: Sample, { unknowns }: Search): Fields {
  let all: Value = new Map(given).set("trigger", trigger);
  for (const { root, path } of tool.steps.flatMap(readsOf)) {
    const keys = [root, ...path];
    if (ROOTS.get(root)?.secret === undefined && isAvailable(root, trigger) && (dig(all, keys) ?? null) === null)
      all = withValueAt(all, keys, unknowns.named(keys.join(".")));
  }
  return fieldsOf(hasUser ? all : withValueAt(all, ["user"], null));
}

export const explore: Explorer = async (search, documents) => {
  for (const document of documents.filter((each) => search.isInFocus(each) && !isBroken(each.syntax))) {
    search.covered.add(document.path);
    for (const tool of document.tools) {
      const triggers = triggersOf(tool);
      const situations = triggers.flatMap((trigger) =>
        (isAvailable("user", trigger) ? [true, false] : [true]).map((hasUser) => ({
          shape: `${trigger} ${hasUser}`,
          changes: [
            triggers.length > 1 && `the trigger is ${tick(trigger)}`,
            !hasUser && "the visitor is anonymous",
          ].flatMap((clause) => (clause ? ({ kind: "given", clause } as const) : [])),
          givenFor: (sample: Sample) => givenOn(trigger, hasUser, tool, sample, search),
        })),
      );
      await exploreAlone(await ToolSearch.of({ document, tool }, search, JUDGE), situations, search, JUDGE);
    }
  }
};
