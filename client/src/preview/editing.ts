// Applies what the user does in the page to the choices.
import type { DraftTurn } from "#protocol";
import { type Choices, choiceOf, edited, withEdits, withoutEdits, withScenario, withTool, withValue } from "./choices";
import type { EditMessage } from "./messages";

/** `written` has the turns of the scenario that is shown. The first edit of a call starts from a copy of them. */
export function applyMessage(choices: Choices, message: EditMessage, written: readonly DraftTurn[]): Choices {
  const { turns = written } = choiceOf(choices);
  switch (message.type) {
    case "reset":
      return withoutEdits(choices);
    case "tool":
      return withTool(choices, message.tool);
    case "scenario":
      return withScenario(choices, message.scenario);
    case "insert":
      return withEdits(choices, { turns: turns.toSpliced(message.turn, 0, { written: message.written, values: {} }) });
    case "remove":
      return withEdits(choices, { turns: turns.toSpliced(message.turn, 1) });
    case "set": {
      const { name, value, turn } = message;
      if (turn === undefined) return withValue(choices, name, value);
      const change = (each: DraftTurn, at: number) =>
        at === turn ? { ...each, values: edited(each.values, name, value) } : each;
      return withEdits(choices, { turns: turns.map(change) });
    }
  }
}
