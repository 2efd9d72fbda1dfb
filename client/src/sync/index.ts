import { commands, Disposable, type ExtensionContext, type Uri, window, workspace } from "vscode";
import type { Server } from "../server";
import { CHOOSE_ENVIRONMENT, Environments } from "./environments";
import type { Sync } from "./sync";

/** Registers the commands that reach Talqing. Their code is loaded when the first one is run. */
export function syncCommands(server: Server, context: ExtensionContext): Disposable {
  const environments = new Environments(server, context.workspaceState);
  let loaded: Promise<Sync> | undefined;
  const register = (command: string, run: (sync: Sync, uri?: Uri) => Promise<unknown>) =>
    commands.registerCommand(command, async (uri?: Uri) => {
      // `enablement` only hides a command. A link or a key binding can still run it.
      if (!workspace.isTrusted) return void window.showWarningMessage("Trust this workspace to sync it with Talqing.");
      loaded ??= import("./sync").then(({ Sync }) => new Sync(environments, context));
      await run(await loaded, uri);
    });
  return Disposable.from(
    environments,
    register("tooldef.pull", (sync) => sync.pull()),
    register("tooldef.push", (sync) => sync.push()),
    register("tooldef.publish", (sync) => sync.publish()),
    register("tooldef.deploy", (sync) => sync.deploy()),
    register("tooldef.compare", (sync, uri) => sync.compare(uri)),
    register("tooldef.setTalqingKey", (sync) => sync.setAccount()),
    register(CHOOSE_ENVIRONMENT, () => environments.place({ asksAgain: true })),
  );
}
