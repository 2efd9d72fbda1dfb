// The settings of an agent that Talqing refuses together.
import type { Lowering } from "../../../lowering/lowering";
import { invalidValue } from "../../../lowering/structure";
import { field, given, type Member, type Node, stringField, wholeOf } from "../../../syntax/node";
import { tick } from "../../../text/words";
import type { Channel } from "../agent-traits";
import { hookConflict } from "./hook-conflict";
import { TURN_HOOK } from "./hooks";

/** The member at a path, if it has this value. */
function setTo(value: string | boolean, node: Node, ...path: string[]): Member | undefined {
  const member = path.reduce<Node | undefined>(field, node) as Member | undefined;
  return member?.value === value ? member : undefined;
}

type Conflict = readonly [at: Node | false | undefined, message: string];

function conflictsWithRealtime(node: Node): Conflict[] {
  const realtime = "An agent with a `realtime` model";
  return [
    [
      setTo("disclosure", node, "recording", "consent"),
      `${realtime} cannot read out a recording notice word for word. Choose another \`consent\`, or remove \`realtime\`.`,
    ],
    [
      setTo(false, node, "greeting_interruptible"),
      `${realtime} can always be interrupted. Remove this, or \`realtime\`.`,
    ],
    [
      setTo(true, node, "vision_input", "screenshare", "enabled"),
      `${realtime} cannot watch a shared screen. Turn this off, or remove \`realtime\`.`,
    ],
  ];
}

function otherConflicts(node: Node, channel: Channel | undefined): Conflict[] {
  const notice =
    setTo("disclosure", node, "recording", "consent") && stringField(field(node, "recording"), "consent_notice");
  const noSummary = setTo(false, node, "analysis", "enabled") ?? setTo(false, node, "analysis", "summary");
  return [
    [
      channel !== "text" && notice?.value.trim() === "" && notice,
      "The `consent` `disclosure` needs a notice to read out. Write one, or leave this field out.",
    ],
    ...["keypad_input", "voicemail_detection"].map(
      (name): Conflict => [
        channel !== undefined && channel !== "voice" && setTo(true, node, name, "enabled"),
        `Only a \`voice\` agent can have ${tick(name)}. Turn it off.`,
      ],
    ),
    [
      noSummary && setTo("summary", node, "conversation", "context"),
      `The summary of earlier calls comes from \`analysis\`, where ${tick(noSummary?.key.value ?? "")} is \`false\`. Turn that on, or choose another \`context\`.`,
    ],
  ];
}

export function checkConflicts(node: Node, channel: Channel | undefined, lowering: Lowering): void {
  const isRealtime = given(node, "realtime") !== undefined;
  const turnHook = isRealtime && given(node, TURN_HOOK);
  if (turnHook)
    lowering.refuse(hookConflict, {
      span: turnHook.key,
      message: `An agent with a \`realtime\` model cannot have ${tick(TURN_HOOK)}. Remove one of the two.`,
    });
  // Talqing resets the voice settings of a text agent.
  const ofRealtime = isRealtime && channel !== "text" ? conflictsWithRealtime(node) : [];
  for (const [at, message] of [...ofRealtime, ...otherConflicts(node, channel)])
    if (at) lowering.refuse(invalidValue, { span: wholeOf(at), message });
}
