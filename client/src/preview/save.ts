// Save as scenario: asks for a name, and has the server write the run or the call that is shown.
import { window } from "vscode";
import { isRefusal, type PreviewBase, type Unsaved } from "#protocol";
import { applyAnswer } from "../edits";
import type { Server } from "../server";
import { type Choices, choiceOf, chosenTool } from "./choices";

const REPLACES = "Under the same name, this takes the place of that scenario. Type another name to keep both.";

function freeName(taken: readonly string[]): string {
  for (let count = taken.length + 1; ; count++) if (!taken.includes(`scenario ${count}`)) return `scenario ${count}`;
}

/** Gives the scenario's name once it is saved, or why it cannot be. Undefined if the user cancels. */
export async function saveAsScenario(
  server: Server,
  uri: string,
  choices: Choices,
  shown: PreviewBase,
): Promise<string | Unsaved | undefined> {
  const choice = { ...choiceOf(choices), now: shown.now };
  const { scenarios: taken, scenario: current } = shown;
  const editsFor = (name: string) =>
    server.request("tooldef/saveScenario", { uri, ...choice, name, replace: name === current });
  // Nobody is asked to name a run that cannot be saved.
  const trial = await editsFor(freeName(taken));
  if (isRefusal(trial)) return trial;

  const typed = await window.showInputBox({
    title: "Save as scenario",
    // The click in the panel may give the panel the focus only after this box has opened.
    ignoreFocusOut: true,
    prompt: current === undefined ? "What does this scenario show?" : REPLACES,
    value: choice.unsaved === undefined ? current : chosenTool(choices).unsaved?.name,
    validateInput(text) {
      return text.trim() !== current && taken.includes(text.trim())
        ? "There is already a scenario of that name."
        : undefined;
    },
  });
  const name = typed?.trim();
  if (!name) return undefined;
  const answer = await editsFor(name);
  if (isRefusal(answer)) return answer;
  return (await applyAnswer(answer)) ? name : undefined;
}
