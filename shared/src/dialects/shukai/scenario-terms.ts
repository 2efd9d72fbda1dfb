import type { ScenarioTerms } from "../../model/scenario-terms";
import { anyValue } from "../../model/shape";

const EMPTY = anyValue("It is always empty: a Shukai tool does nothing but send its request.", { hidden: true });

export const SCENARIO_TERMS: ScenarioTerms = {
  routed: "screen",
  ofRun: { effects: EMPTY, tooldata: EMPTY, userdata: EMPTY },
  ofStep: {},
  recorded: [],
};
