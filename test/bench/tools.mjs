// Seeded, correct tools that vary in shape: in their mix of kinds, their depth, their schema and their layout.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  return { next, below, pick: (items) => items[below(items.length)] };
}

const WORDS = 'order table parcel "express" booking café guest refund status today nearly ready the your we 東京'.split(
  " ",
);

export function makeTool(seed, bytes) {
  const { next, below, pick } = randomFrom(seed);
  const args = Array.from({ length: 2 + below(6) }, (_, index) => `arg${index}`);
  const [httpShare, branching, indent] = [0.15 + next() * 0.4, 0.02 + next() * 0.08, pick([2, 2, 4, "\t"])];
  let keys = 0;

  const token = (written) =>
    `{{${pick([`args.${pick(args)}`, `args.${pick(args)}`, "userdata.tier", "vars.shop", ...written.slice(-3).map((key) => `tooldata.${key}`)])}}}`;
  const prose = (written) =>
    Array.from({ length: 4 + below(14) }, () => (next() < 0.15 ? token(written) : pick(WORDS))).join(" ");
  const body = (written, depth) =>
    Object.fromEntries(
      Array.from({ length: 1 + below(4) }, (_, index) => [
        `field${index}`,
        depth > 0 && next() < 0.3
          ? body(written, depth - 1)
          : pick([token(written), token(written), below(100), pick(WORDS)]),
      ]),
    );

  /** An operation. One that writes a key is followed by one that reads it, so that nothing is unused. */
  function operations(written) {
    const roll = next();
    if (roll > httpShare + 0.1) {
      const [kind, field] = pick([
        ["say", "text"],
        ["say", "text"],
        ["add_message", "text"],
        ["generate_reply", "instructions"],
      ]);
      return [{ kind, config: { [field]: prose(written) } }];
    }
    const key = `key${keys++}`;
    const request = {
      method: "POST",
      url: `https://api.example.com/v1/${token(written)}`,
      headers: { Authorization: "Bearer {{secrets.KEY}}" },
      query: { q: token(written) },
      body: body(written, 2),
    };
    const writer =
      roll < httpShare
        ? { kind: "http", config: request, publish_fields: [{ path: `data.${key}`, store: "tooldata" }] }
        : { kind: "set_variable", config: { key, value: token(written), store: "tooldata" } };
    written.push(key);
    return [writer, { kind: "say", config: { text: `Here it is: {{tooldata.${key}}}` } }];
  }

  function chain(count, written, depth) {
    const steps = [];
    while (steps.length < count) {
      const left = count - steps.length;
      if (depth < 4 && left > 3 && next() < branching * Math.min(1, 40 / left)) {
        const then = 1 + below(left - 2);
        const config = { left: token(written), op: "exists" };
        return [
          ...steps,
          {
            kind: "if",
            config,
            then: chain(then, [...written], depth + 1),
            else: chain(left - then - 1, [...written], depth + 1),
          },
        ];
      }
      steps.push(...operations(written));
    }
    return steps;
  }

  const properties = Object.fromEntries(
    args.map((name) => [
      name,
      { type: pick(["string", "integer"]), pattern: "^\\w+$", description: `${pick(WORDS)} ${pick(WORDS)}` },
    ]),
  );
  const opening = {
    kind: "add_message",
    config: { text: `Asked with ${args.map((name) => `{{args.${name}}}`).join(", ")} by {{userdata.tier}}` },
  };
  const spell = (count) =>
    JSON.stringify(
      {
        name: `tool_${seed}`,
        description: "A tool.",
        json_schema: { type: "object", properties, required: args },
        operations: [opening, ...chain(count, [], 0)],
      },
      null,
      indent,
    );
  // A few tries come close to the size that is asked for.
  let [count, best] = [bytes / 300, ""];
  for (let attempt = 0; attempt < 8 && Math.abs(best.length - bytes) > bytes * 0.05; attempt++) {
    const text = spell(Math.ceil(count));
    count *= bytes / text.length;
    if (Math.abs(text.length - bytes) < Math.abs(best.length - bytes)) best = text;
  }
  return best;
}

export function makeCodeTool(lines) {
  const statements = Array.from(
    { length: lines - 3 },
    (_, index) => `  const value${index}: number = Math.round(input.args.total * ${index}) + "tax".length;`,
  );
  const source_ts = [
    "export default async function handler(input) {",
    ...statements,
    "  return { ok: true };",
    "}",
  ].join("\n");
  return JSON.stringify(
    {
      name: "sums",
      json_schema: { properties: { total: { type: "number" } } },
      operations: [{ kind: "code", config: { source_ts } }],
    },
    null,
    2,
  );
}

/** Writes a project whose settings list what the tools read. */
export function writeProject(folder, files) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "tooldef.json"), JSON.stringify({ userdata: ["tier"], secrets: ["KEY"] }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}
