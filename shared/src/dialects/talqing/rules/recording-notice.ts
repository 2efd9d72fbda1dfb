import type { Rule } from "../../../analysis/rule";
import { replace } from "../../../syntax/edits";
import { addMember } from "../../../syntax/insert";
import { field, isString, stringField, wholeOf } from "../../../syntax/node";
import { replaceInString } from "../../../syntax/strings";
import { tick } from "../../../text/words";
import { agentOf } from "../agent/model";
import { AGENT_CONFIG } from "../agent/shapes";
import { misspellingsIn } from "../agent/structure";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { consequence } from "../tokens/places";

const NOTICE = "{{recording.notice}}";
/** Also matches a misspelt notice token, which has a finding of its own. */
const ANY_NOTICE = /\{\s*(?:recording|consent)\b|\.notice\s*\}/;

export const missingNotice: Rule = {
  code: "missing-notice",
  severity: "error",
  explanation: `An agent's \`recording.consent\` is \`disclosure\`, and its greeting does not give the notice. Put \`${NOTICE}\` in the greeting.`,
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentExample({ recording: { consent: "disclosure" }, greeting: "Hello." }),
    right: agentExample({ recording: { consent: "disclosure" }, greeting: `Hello. ${NOTICE}` }),
  }),
  file({ document }, report) {
    const agent = agentOf(document);
    const consent = stringField(field(agent?.node, "recording"), "consent");
    if (!agent || consent?.value !== "disclosure" || agent.traits.channel === "text") return;
    const greeting = field(agent.node, "greeting");
    if (isString(greeting) && ANY_NOTICE.test(greeting.value)) return;
    if (misspellingsIn(agent.node, AGENT_CONFIG).some(([, meant]) => meant.includes("greeting"))) return;
    const edits = (text: string) => {
      if (!isString(greeting))
        return greeting ? [replace(greeting, `"${NOTICE}"`)] : addMember(text, agent.node, "greeting", NOTICE);
      const end = greeting.value.length;
      return [replaceInString(greeting, { start: end, end }, /\S$/.test(greeting.value) ? ` ${NOTICE}` : NOTICE)];
    };
    report({
      span: wholeOf(consent),
      message: `The greeting must tell people that they are recorded. Put ${tick(NOTICE)} in it. ${consequence("agent publish")}`,
      fixes: (text) => [{ title: "Add the notice to the greeting", edits: edits(text) }],
    });
  },
};
