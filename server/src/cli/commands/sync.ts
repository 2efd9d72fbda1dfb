import { JobError } from "../../service/job";
import { type Command, formatOption } from "../command";

const remote = () => require("../../remote") as typeof import("../../remote");

const NEEDS = "\n\nThe address and the key come from TALQING_BASE_URL and TALQING_API_KEY.";

export const pullCommand: Command = {
  name: "pull",
  operand: "",
  doc: "Writes a Talqing workspace's tools, agents and secrets' names into files.",
  example: `tooldef pull && tooldef check${NEEDS}`,
  options: { force: { doc: "In a conflict, takes Talqing's side. The file is kept under .tooldef/." } },
  run(operands, { force }) {
    if (operands.length > 0)
      throw new JobError("`pull` takes no path. It works on the project of the working directory.");
    return remote().withSession((session) => remote().pull(session, force === true));
  },
};

export const diffCommand: Command = {
  name: "diff",
  operand: "[PATH…]",
  doc: "Shows how tools differ from their drafts on Talqing, and which side changed.",
  example: `tooldef diff tools/book.tool.json${NEEDS}`,
  options: {
    format: formatOption({ text: true, json: true }),
    remember: { doc: "Notes in .tooldef/ which tools are the same, as pull and push do. For CI." },
  },
  run: (paths, { format, remember }) =>
    remote().withSession((session) =>
      remote().diff(session, paths, { asJson: format === "json", remember: remember === true }),
    ),
};

export const pushCommand: Command = {
  name: "push",
  operand: "[PATH…]",
  doc: "Checks and tests changed tools, and saves them as drafts on Talqing.",
  example: `tooldef push tools --publish${NEEDS}`,
  options: {
    publish: { doc: "Also publishes each tool that differs from its live version." },
    force: { doc: "In a conflict, takes the file's side. The draft is kept under .tooldef/." },
  },
  run: (paths, { force, publish }) =>
    remote().withSession((session) =>
      remote().push(session, paths, { force: force === true, publish: publish === true }),
    ),
};
