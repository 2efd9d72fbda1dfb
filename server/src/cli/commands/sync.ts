import type { SyncMessage, SyncRequest, SyncResult } from "#core";
import type { SyncEvent } from "../../service/sync";
import { type Command, EXIT, type Exit, formatOption, type Values } from "../command";
import { commandLine, complain, confirm, inform, print } from "../terminal";

const NEEDS =
  "\n\nThe address and the key come from TALQING_BASE_URL and TALQING_API_KEY, or with --env staging from TALQING_BASE_URL_STAGING and TALQING_API_KEY_STAGING.";

const ENV = { env: { value: "NAME", doc: "Works on this environment of the settings." } };

const output = () => import("../output/sync");

const scopeOf = (paths: string[], { env }: Values) => ({ paths, env: env === undefined ? undefined : String(env) });

/** `known` holds messages that an earlier job of this command has shown. */
async function run(request: SyncRequest, known: readonly SyncMessage[] = []): Promise<SyncResult> {
  const [{ accountIn, sync }, { showEvent, asLines }] = await Promise.all([import("../../service/sync"), output()]);
  const account = accountIn(process.env, request.env);
  const isNew = (event: SyncEvent) =>
    "message" in event ? !known.some(({ text }) => text === event.message.text) : known.length === 0;
  const result = await sync({ request, account, listener: (event) => isNew(event) && showEvent(event) }, commandLine);
  if (result.stop) inform(asLines(`tooldef: ${result.stop.message}`));
  return result;
}

function conclude({ summary, status }: SyncResult): Exit {
  print(summary);
  return EXIT[status];
}

export const pullCommand: Command = {
  name: "pull",
  operand: "[PATH…]",
  doc: "Writes a Talqing workspace's tools, tasks, agents and secrets' names into files.",
  example: `tooldef pull && tooldef check${NEEDS}`,
  options: { force: { doc: "In a conflict, takes Talqing's side. The file is kept under .tooldef/." }, ...ENV },
  run: async (paths, values) =>
    conclude(await run({ job: "pull", ...scopeOf(paths, values), force: values.force === true })),
};

export const diffCommand: Command = {
  name: "diff",
  operand: "[PATH…]",
  doc: "Shows how files differ from their drafts on Talqing, and which side changed.",
  example: `tooldef diff tools/book.tool.json${NEEDS}`,
  options: { format: formatOption({ text: true, json: true }), ...ENV },
  async run(paths, values) {
    const isJson = values.format === "json";
    const { differences, texts, summary, status } = await run({
      job: "diff",
      ...scopeOf(paths, values),
      withDrafts: isJson,
    });
    if (!differences) return EXIT[status];
    const { differenceText, differencesAsJson } = await output();
    if (isJson) print(differencesAsJson(differences, texts ?? []), "json");
    else {
      print(differences.map(differenceText).join("\n"));
      inform(summary);
    }
    return status === "ok" && differences.length > 0 ? EXIT.failed : EXIT[status];
  },
};

export const pushCommand: Command = {
  name: "push",
  operand: "[PATH…]",
  doc: "Checks and tests changed files, and saves them as drafts on Talqing. No live call changes.",
  example: `tooldef push tools --publish${NEEDS}`,
  options: {
    publish: { doc: "Also publishes each tool that differs from its live version." },
    force: { doc: "In a conflict, takes the file's side. The draft is kept under .tooldef/." },
    ...ENV,
  },
  async run(paths, values) {
    const options = { force: values.force === true, publish: values.publish === true };
    return conclude(await run({ job: "push", ...scopeOf(paths, values), ...options }));
  },
};

export const deployCommand: Command = {
  name: "deploy",
  operand: "[PATH…]",
  doc: "Makes what is live on Talqing equal to the files. It shows its plan, and asks.",
  example: `tooldef deploy --env staging${NEEDS}`,
  options: { yes: { doc: "Carries the plan out without asking." }, ...ENV },
  async run(paths, values) {
    const request = { job: "deploy", ...scopeOf(paths, values) } as const;
    const first = await run({ ...request, approved: values.yes === true || undefined });
    if (!first.plan) return conclude(first);
    print((await output()).planText(first.plan));
    const answer = await confirm("Deploy this?");
    if (answer) return conclude(await run({ ...request, approved: first.plan.digest }, first.messages));
    complain(
      answer === undefined
        ? "there is no terminal to ask on, so nothing was written. To deploy this plan, add --yes."
        : "nothing was written.",
    );
    return EXIT.unable;
  },
};
