import { JobError } from "../../service/job";
import type { Command } from "../command";
import { commandLine, print } from "../terminal";

export const mapCommand: Command = {
  name: "map",
  operand: "[PATH]",
  doc: "Prints the project's agents, handoffs, tools and userdata keys as a Mermaid flowchart.",
  example: "tooldef map > map.mmd",
  options: {},
  async run([path = ".", ...others]) {
    if (others.length > 0) throw new JobError("`map` takes one path: any file or folder of the project.");
    const { mermaidMap } = await import("../../service/map");
    return print(await mermaidMap({ path }, commandLine));
  },
};
