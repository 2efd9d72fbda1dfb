// Tells our plugin in VS Code's TypeScript server which open files are a tool's code, and what their input is.
import { Disposable, extensions, workspace } from "vscode";
import { LANGUAGE } from "#protocol";
import { debounced } from "../debounce";
import type { Server } from "../server";
import { PLUGIN_NAME, type PluginSettings } from "./plugin/settings";
import { isCode } from "./sources";

interface TypeScriptExtension {
  getAPI(version: 0): { configurePlugin(name: string, settings: PluginSettings): void } | undefined;
}

export function typeInputs(server: Server): Disposable {
  let sent = JSON.stringify({ declarations: {} });
  let latest = 0;

  async function update(): Promise<void> {
    const turn = ++latest;
    const settings: PluginSettings = { declarations: {} };
    for (const { uri } of server.sources.open.filter(({ uri }) => isCode(uri))) {
      const declarations = await server.request("tooldef/sourceDeclarations", { uri: uri.toString() });
      if (declarations) settings.declarations[uri.fsPath] = declarations;
    }
    if (turn !== latest || JSON.stringify(settings) === sent) return;
    sent = JSON.stringify(settings);
    const typescript = await extensions
      .getExtension<TypeScriptExtension>("vscode.typescript-language-features")
      ?.activate();
    typescript?.getAPI(0)?.configurePlugin(PLUGIN_NAME, settings);
  }

  const soon = debounced(300, update);
  return Disposable.from(
    server.sources.onDidChange(update),
    server.onDidChangeFiles(soon),
    // What one operation's code returns is in the input of the next.
    workspace.onDidChangeTextDocument(
      ({ document }) => (document.languageId === LANGUAGE || server.sources.has(document.uri)) && soon(),
    ),
  );
}
