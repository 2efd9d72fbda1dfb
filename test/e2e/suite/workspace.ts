import { join } from "node:path";
import { Uri, workspace } from "vscode";
import { type Cases, eventually } from "../harness";

import { codesOf, folder, open, replace, say } from "../host";

export const cases: Cases = {
  async "a warning goes away when another file is saved"() {
    const reader = await open("reader.tool.json", say("{{userdata.allergy}}"));
    await eventually(() => codesOf(reader).includes("unpublished-userdata"));
    const writer = await open("writer.tool.json", {
      kind: "set_variable",
      config: { key: "other", value: 1, store: "userdata" },
    });
    await replace(writer, '"other"', '"allergy"');
    await writer.save();
    await open("reader.tool.json");
    await eventually(() => codesOf(reader).length === 0);
  },

  async "a warning follows a folder that is made, and one that is deleted"() {
    const reader = await open("seat.tool.json", say("{{userdata.seat}}"));
    await eventually(() => codesOf(reader).length === 1);
    const writer = { kind: "set_variable", config: { key: "seat", value: 1, store: "userdata" } };
    await workspace.fs.writeFile(Uri.file(join(folder, "more/seat.tool.json")), Buffer.from(JSON.stringify(writer)));
    await eventually(() => codesOf(reader).length === 0);
    await workspace.fs.delete(Uri.file(join(folder, "more")), { recursive: true });
    await eventually(() => codesOf(reader).length === 1);
  },
};
