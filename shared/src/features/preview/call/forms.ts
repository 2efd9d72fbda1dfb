// The form of each stage of a call, and what the model can call after it.
import { entry } from "../../../collections";
import {
  type Action,
  actionsIn,
  type CallAgent,
  type CallState,
  holderOf,
  runsIn,
  SESSION_STORE,
  scenariosOfTool,
} from "../../../dialects/calls";
import { ARGUMENTS } from "../../../model/dialect";
import { jsonText } from "../../../model/print";
import { fieldsOf, fromRecord, type Value } from "../../../model/value";
import type { FileInProject } from "../../../project/file-in-project";
import type { InputGroup } from "../../../protocol/preview";
import type { Offer, TranscriptTurn } from "../../../protocol/transcript";
import { valueFitting } from "../../../run/samples";
import { textOf } from "../../../syntax/node";
import { givenGroups, namesRead } from "../inputs";
import { replyGroups } from "../reply-inputs";
import { withoutCredentials } from "../shown-run";
import { type ShownCall, type ShownStage, sampleScenarioOf } from "./edited-call";
import { builtInInputs, likeInput, userInput } from "./turn-inputs";

/** The values that some run of the call reads, and that neither an earlier run nor a later agent supplies. */
function* namesFromOutside(call: ShownCall): Generator<string> {
  const written = new Set<string>();
  for (const event of call.stages.flatMap(({ state }) => runsIn(state.events))) {
    const shown = call.shown(event);
    const supplied = event.agent.name === call.agent ? [] : event.agent.definition.defaults.map(([key]) => key);
    for (const name of namesRead(shown, event.run)) {
      const [root = "", key = ""] = name.split(".");
      const { reach } = shown.dialect.roots.get(root) ?? {};
      if (
        root === SESSION_STORE ? !written.has(key) : reach === "agent" ? !supplied.includes(key) : reach === "platform"
      )
        yield name;
    }
    for (const key of event.after.keys()) written.add(key);
  }
}

function startGroups(call: ShownCall): InputGroup[] {
  const { before, after } = givenGroups(call.file, call.start, [...namesFromOutside(call), "session"]);
  return [...after.map((group) => ({ ...group, title: "The call" })), ...before];
}

function turnGroups(call: ShownCall, { state, turn }: ShownStage): InputGroup[] {
  if (!turn) return [];
  if (turn.tool === undefined) return [{ id: "turn", title: "The turn", inputs: [userInput(turn.user ?? "")] }];
  const { action } = state;
  const [own] = action?.kind === "tool" ? runsIn(state.events) : [];
  if (!own) {
    const inputs = builtInInputs(action, state.turn.kind === "tool" ? state.turn.args : new Map());
    return inputs.length > 0 ? [{ id: ARGUMENTS, title: "Arguments", inputs }] : [];
  }
  const shown = call.shown(own);
  const names = scenariosOfTool(call.file, own).map(({ name }) => name);
  const like =
    names.length > 0 || turn.like ? [{ id: "turn", title: "The turn", inputs: [likeInput(turn.like, names)] }] : [];
  return [...like, ...givenGroups(shown.file, shown, []).before.filter(({ id }) => id === ARGUMENTS)];
}

export function formOfStage(call: ShownCall, stage: ShownStage): InputGroup[] {
  const replies = runsIn(stage.state.events)
    .map(call.shown)
    .flatMap((shown) => replyGroups(shown, shown.exchanges, shown.captions));
  const own = stage === call.stages[0] ? startGroups(call) : turnGroups(call, stage);
  // A tool that runs twice in one turn, as two hooks, has one form for its replies.
  return [...new Map([...own, ...replies].map((group) => [group.id, withoutCredentials(group, call.hide)])).values()];
}

/** A new turn is like the tool's first scenario that succeeds. With none, its arguments are made up from its schema. */
function firstValues(file: FileInProject, action: Action): { like?: string; args?: Value } {
  if (action.kind !== "tool") return {};
  const like = sampleScenarioOf(file, action)?.name;
  const args = like === undefined && action.tool.schema ? valueFitting(action.tool.schema) : undefined;
  return { like, args: fieldsOf(args).size > 0 ? args : undefined };
}

const knownOffers = new WeakMap<CallAgent, readonly Offer[]>();

export function nextIn({ file, hide }: ShownCall, state: CallState): TranscriptTurn["next"] {
  if (state.end) return undefined;
  const { agent } = holderOf(state);
  const offerOf = (action: Action): Offer => {
    const { name, kind } = action;
    const description =
      "tool" in action
        ? textOf(action.tool.node, "description")
        : "entry" in action
          ? action.entry.description?.value
          : undefined;
    return {
      name,
      kind,
      description: description && hide(description),
      turn: jsonText(fromRecord({ tool: name, ...firstValues(file, action) })),
    };
  };
  return { agent: agent.name, offers: entry(knownOffers, agent, () => [...actionsIn(state).values()].map(offerOf)) };
}
