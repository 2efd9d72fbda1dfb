// Makes a scenario's `replies` follow the requests that its tool now sends.
import { entry } from "../../collections";
import { type Fields, isList, listIn, type Value } from "../../model/value";
import { inTurn } from "../../protocol/testing";
import type { ExternalCall } from "../../run/world";
import { field, membersOf, type Node } from "../../syntax/node";
import { join, tick } from "../../text/words";
import { ABSENT } from "../judging/matching";
import { callText, missingReply, type UnusedReply, unusedReplies } from "../judging/reply-use";
import { NOTHING, type Scenario, type Section, sectionsOf } from "../scenario";
import { keysOf, stepAt, type TestRun, type ToolRun } from "../test-run";
import { replyOf } from "../world";
import type { ScenarioChanges } from "./editor";
import type { ValueChange } from "./recording";

/** A request can lead to a further one, as in a loop. An update stops following them after this many runs. */
const MOST_RUNS = 30;
const MOST_NAMED = 5;

/** New `replies` for some sections, by their nodes. */
type Replacements = Map<Node, Map<string, Value>>;

const copyFor = (all: Replacements, { node, replies }: Section) => entry(all, node, () => new Map(replies));

function withReplies(scenario: Scenario, all: Replacements): Scenario {
  const changed = <S extends Section>(section: S): S => ({
    ...section,
    replies: all.get(section.node) ?? section.replies,
  });
  return { ...changed(scenario), call: scenario.call?.map(changed) };
}

const unusedIn = (test: TestRun) =>
  sectionsOf(test.scenario).flatMap((section) =>
    unusedReplies(test, section).map((unused) => ({ section, ...unused })),
  );

/** The replies that would be lost with an unused key. */
const spareReplies = ({ section, key, asked }: UnusedReply & { section: Section }) =>
  [section.replies?.get(key) ?? []].flat().slice(asked).map(replyOf);

/** Whether the step publishes from the reply, or its code may read the reply's body. */
function usesReply(toolRun: ToolRun, { path }: ExternalCall): boolean {
  const { writes = [], code } = stepAt(toolRun, path) ?? {};
  return writes.length > 0 || /\.(?:json|text)\b/.test(code?.node.value ?? "");
}

export class ReplyUpdate {
  /** By each section's node: the old name of each key that got `**`. */
  private readonly oldKeys = new Map<Node, Map<string, string>>();
  /** By its key, each request that got an empty reply. */
  private readonly added = new Map<string, ExternalCall>();

  constructor(private readonly original: Scenario) {}

  /** The run with replies that fit it. Otherwise a clause that says why a person has to write them. */
  async settle(first: TestRun, rerun: (scenario: Scenario) => Promise<TestRun>): Promise<TestRun | string> {
    let test = first;
    for (let runs = 0; runs < MOST_RUNS; runs++) {
      const next = this.widenKeys(test) ?? this.addEmptyReplies(test) ?? this.removeUnused(test);
      if (next === undefined || typeof next === "string") return next ?? test;
      test = await rerun(withReplies(test.scenario, next));
    }
    return "the tool keeps sending further requests. Write their replies";
  }

  private widenKeys(test: TestRun): Replacements | undefined {
    const all: Replacements = new Map();
    for (const { section, key, widened } of unusedIn(test)) {
      if (widened === undefined || copyFor(all, section).has(widened)) continue;
      entry(this.oldKeys, section.node, () => new Map()).set(widened, key);
      all.set(
        section.node,
        new Map([...copyFor(all, section)].map(([each, reply]) => [each === key ? widened : each, reply])),
      );
      return all;
    }
    return undefined;
  }

  private addEmptyReplies(test: TestRun): Replacements | string | undefined {
    const all: Replacements = new Map();
    for (const stage of test.stages) {
      for (const toolRun of stage.runs) {
        const needed = this.addRepliesOf(toolRun, toolRun.label ? test.scenario : stage.section, test.scenario, all);
        if (needed) return inTurn(stage.turn, missingReply(test, stage, toolRun, needed).message);
        // Code stops at a `fetch` that has no reply, so the rest of the run is not known yet.
        if (toolRun.run.unanswered.some(({ kind }) => kind === "fetch")) return all;
      }
    }
    return all.size > 0 ? all : undefined;
  }

  /** Gives each call of a run that had no reply an empty one. Returns a call for which that will not do. */
  private addRepliesOf(toolRun: ToolRun, section: Section, scenario: Scenario, all: Replacements) {
    const unanswered = new Set(toolRun.run.unanswered);
    if (unanswered.size === 0) return undefined;
    const exchanges = new Map(
      toolRun.exchanges.filter(({ call }) => call.kind !== "code").map((each) => [each.call, each]),
    );
    for (const [newKey, calls] of keysOf(toolRun).grouped([...exchanges.keys()])) {
      for (const call of calls.filter((each) => unanswered.has(each))) {
        // A call that has a key has met the end of that key's list.
        const { key, source } = exchanges.get(call) ?? {};
        const holder = source ? sectionsOf(scenario).find(({ replies }) => replies === source) : section;
        if (!holder || usesReply(toolRun, call)) return call;
        const replies = copyFor(all, holder);
        replies.set(key ?? newKey, key === undefined ? NOTHING : [...(listIn(replies.get(key)) ?? []), NOTHING]);
        entry(this.added, key ?? newKey, () => call);
      }
    }
    return undefined;
  }

  private removeUnused(test: TestRun): Replacements | string | undefined {
    const all: Replacements = new Map();
    if (test.stages.some(({ obstacle }) => obstacle !== undefined)) return undefined;
    for (const unused of unusedIn(test)) {
      const { section, key, asked, isShadowed, message } = unused;
      if (isShadowed) return `${message}. Move it up, or remove it`;
      const saysSomething = spareReplies(unused).some(
        ({ body, text, error, status }) =>
          body !== undefined || text !== undefined || error !== undefined || status >= 400,
      );
      if (saysSomething && this.added.size > 0) {
        const added = [...this.added].slice(0, MOST_NAMED);
        const [requests, keys] = [added.map(([, call]) => callText(call)), added.map(([each]) => JSON.stringify(each))];
        return `${message}, and no reply fits ${join(requests, "or")}. If that is the same request, rename the key to ${join(keys, "or")}. If not, remove ${tick(key)}`;
      }
      const replies = copyFor(all, section);
      if (asked === 0) replies.delete(key);
      else replies.set(key, listIn(replies.get(key))?.slice(0, asked) ?? []);
    }
    return all.size > 0 ? all : undefined;
  }

  /** Writes the differences between the original `replies` of one section and the settled ones. */
  write(section: Section, changes: ScenarioChanges): Omit<ValueChange, "turn">[] {
    const before = sectionsOf(this.original).find(({ node }) => node === section.node)?.replies;
    const after: Fields = section.replies ?? NOTHING;
    const [holder, oldKeys] = [field(section.node, "replies"), this.oldKeys.get(section.node)];
    const shown: Omit<ValueChange, "turn">[] = [];
    if (!holder && after.size > 0) changes.addMember(section.node, "replies", after);

    const kept = new Set([...after.keys()].map((key) => oldKeys?.get(key) ?? key));
    for (const member of membersOf(holder).filter(({ key }) => !kept.has(key.value))) {
      changes.remove(member);
      shown.push({
        path: ["replies", member.key.value],
        expected: before?.get(member.key.value) ?? null,
        actual: ABSENT,
      });
    }
    for (const [key, reply] of after) {
      const oldKey = oldKeys?.get(key) ?? key;
      const [member, old = ABSENT] = [field(holder, oldKey), before?.get(oldKey)];
      if (reply !== old) shown.push({ path: ["replies", key], expected: old, actual: reply });
      if (holder && !member) changes.append(holder, key, reply);
      if (member && oldKey !== key) {
        changes.renameKey(member, key);
        shown.push({ path: ["replies"], expected: oldKey, actual: key });
      }
      if (!member || !isList(reply)) continue;
      for (const item of member.children.slice(reply.length)) changes.remove(item);
      for (const item of reply.slice(member.children.length)) changes.append(member, undefined, item);
    }
    return shown;
  }
}
