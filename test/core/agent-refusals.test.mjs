// What Talqing refuses an agent for. Each row has the wrong settings, the finding, and the nearest right settings.
import { expect, test } from "vitest";
import { findings } from "../support/core.mjs";
import { named } from "../support/tools.mjs";

const agent = (config, target = {}) => ({
  "a.agent.json": { name: "Desk", ...config },
  "b.agent.json": { name: "Billing", channel: config.channel, ...target },
});
const handoff = (more) => ({ handoffs: [{ name: "Bills", agent_id: "Billing", description: "For bills.", ...more }] });
const output = (...names) => names.map((name) => ({ name, type: "string", description: "It.", required: true }));
const task = (more) => ({ tasks: [{ name: "ask", description: "Asks.", task: { output: output("email"), ...more } }] });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const uuid = (last) => `00000000-0000-4000-8000-${String(last).padStart(12, "0")}`;
const faqs = (count) => ({ faqs: many(count, (index) => ({ faq_id: uuid(index) })) });
const mcps = (...ids) => ({ mcps: ids.map((last) => ({ integration_id: uuid(last) })) });
const realtime = { model: "any" };
const disclosing = (more) => ({ greeting: "{{recording.notice}}", recording: { consent: "disclosure", ...more } });
const sharing = (enabled) => ({ realtime, vision_input: { screenshare: { enabled } } });
const summarising = (analysis) => ({ conversation: { context: "summary" }, analysis });
const BYE = named("bye", { kind: "end_call" });

test.each([
  [{ prompt: ["Be brief."] }, 'invalid-value "prompt"', { prompt: "Be brief." }],
  [{ prompt: 5 }, "invalid-value 5", { prompt: null }],
  [{ greeting: false }, "invalid-value false", { greeting: null }],
  [handoff({ name: "账单" }), 'invalid-value "账单"', handoff({ name: "账单 2" })],
  [handoff({ description: undefined }), "missing-field {", handoff()],
  [handoff({ description: " " }), 'invalid-value " "', handoff()],
  [handoff({ context: "none", recent_turns: 11 }), "invalid-value 11", handoff({ context: "none", recent_turns: 10 })],
  [handoff({ recent_turns: 3 }), 'invalid-value "recent_turns":3', handoff({ recent_turns: null })],
  [
    handoff({ summary_prompt: "Sum" }),
    'invalid-value "summary_prompt":"Sum"',
    handoff({ summary_prompt: "Sum", context: "summary" }),
  ],
  [handoff({ context: "sumary", summary_prompt: "Sum" }), 'invalid-value "sumary"', handoff({ summary_prompt: "" })],
  [task({ output: undefined }), 'missing-field "task"', task()],
  [task({ output: [] }), 'invalid-value "output"', task()],
  [
    task({ output: output(...many(26, (at) => `v${at}`)) }),
    'invalid-value "output"',
    task({ output: output(...many(25, (at) => `v${at}`)) }),
  ],
  [task({ output: output("a", "a") }), 'invalid-value "a"', task({ output: output("a", "b") })],
  [task({ vars: [{ name: "email" }] }), 'invalid-value "name":"email"', { ...task(), vars: [{ name: "email" }] }],
  [task(handoff()), 'invalid-value "handoffs"', task({ handoffs: [] })],
  [task(task()), 'invalid-value "tasks"', task({ tasks: [] })],
  [{ tasks: [{ name: "ask", description: "Asks." }] }, "invalid-value {", task()],
  [
    { tools: [{ tool: BYE, tool_version: 2 }] },
    'invalid-value "tool_version":2',
    { tools: [{ tool: BYE, tool_version: null }] },
  ],
  [disclosing({ consent_notice: " " }), 'invalid-value "consent_notice":" "', disclosing()],
  [{ ...disclosing(), realtime }, 'invalid-value "consent":"disclosure"', { ...disclosing(), realtime: null }],
  [
    { realtime, greeting_interruptible: false },
    'invalid-value "greeting_interruptible":false',
    { greeting_interruptible: false },
  ],
  [sharing(true), 'invalid-value "enabled":true', sharing(false)],
  [
    { channel: "text", keypad_input: { enabled: true } },
    'invalid-value "enabled":true',
    { keypad_input: { enabled: true } },
  ],
  [
    { channel: "video", voicemail_detection: { enabled: true } },
    'invalid-value "enabled":true',
    { channel: "video", voicemail_detection: { enabled: false } },
  ],
  [summarising({ enabled: false }), 'invalid-value "context":"summary"', summarising({ enabled: true })],
  [summarising({ summary: false }), 'invalid-value "context":"summary"', summarising()],
  [mcps(1, 1), `invalid-value "${uuid(1)}"`, mcps(1, 2)],
  [{ faqs: [...faqs(1).faqs, ...faqs(1).faqs] }, `invalid-value "${uuid(0)}"`, faqs(2)],
  [faqs(11), `invalid-value {"faq_id":"${uuid(10)}"}`, faqs(10)],
  [{ max_steps: 51 }, "invalid-value 51", { max_steps: 50 }],
  [{ max_duration_seconds: 29 }, "invalid-value 29", { max_duration_seconds: 30 }],
])("%j", (wrong, finding, right) => {
  expect(findings(agent(wrong))).toEqual([finding]);
  expect(findings(agent(right))).toEqual([]);
});

test("a stored task is refused for the same", () => {
  expect(findings({ "a.task.json": { name: "Ask", prompt: "Ask." } })).toEqual(["missing-field {"]);
  expect(findings({ "a.task.json": { name: "Ask", prompt: "Ask.", output: output("email") } })).toEqual([]);
});

const voice = (model, expressive = true) => ({ tts: { provider: "acme", model, expressive } });
const face = (avatar) => ({ channel: "video", avatar });

test.each([
  [{ realtime }, {}, { realtime: { model: "another" } }],
  [{}, { realtime }, { realtime: null }],
  [face({ id: "ana" }), face({ id: "bo" }), face({ id: "ana", provider: "acme" })],
  [voice("one"), voice("two"), voice("one")],
  [voice("one"), voice("one", false), { tts: { expressive: true, voice: "another" } }],
  [{ channel: "text" }, { channel: "voice" }, { channel: "text", realtime }],
])("%j cannot hand off to %j, by an entry or by an operation", (source, wrong, right) => {
  const pass = named("pass", { kind: "handoff", config: { target_agent_id: "Billing" } });
  for (const way of [handoff(), { tools: [{ tool: pass }] }]) {
    expect(findings(agent({ ...source, ...way }, wrong))).toEqual(['handoff-mismatch "Billing"']);
    expect(findings(agent({ ...source, ...way }, right))).toEqual([]);
  }
});

test("only an expressive voice binds the next agent's", () => {
  expect(findings(agent({ ...voice("one", false), ...handoff() }, voice("two")))).toEqual([]);
});
