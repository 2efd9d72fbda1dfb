import { commands, Disposable, type ExtensionContext, type Uri, window, workspace } from "vscode";
import type { Server } from "../server";
import type { Sync } from "./sync";

/** Registers the commands that reach Talqing. What they do is loaded when the first is run. */
export function syncCommands(server: Server, context: ExtensionContext): Disposable {
  let loaded: Promise<Sync> | undefined;
  const register = (command: string, run: (sync: Sync, uri?: Uri) => Promise<unknown>) =>
    commands.registerCommand(command, async (uri?: Uri) => {
      // `enablement` only hides a command. A link or a key binding can still run it.
      if (!workspace.isTrusted) return void window.showWarningMessage("Trust this workspace to sync it with Talqing.");
      loaded ??= import("./sync").then(({ Sync }) => new Sync(server, context));
      await run(await loaded, uri);
    });
  return Disposable.from(
    register("tooldef.pull", (sync) => sync.pull()),
    register("tooldef.push", (sync) => sync.push()),
    register("tooldef.compare", (sync, uri) => sync.compare(uri)),
    register("tooldef.setTalqingKey", (sync) => sync.account.askForKey()),
  );
}
