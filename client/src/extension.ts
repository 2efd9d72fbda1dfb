import type { ExtensionContext } from "vscode";
import { adoptPlainFiles } from "./adoption";
import { CodeEditor } from "./code/editor";
import { typeInputs } from "./code/typed-input";
import { saveCommand } from "./edits";
import { explainFindings } from "./explanations";
import { importCommand } from "./import";
import { newToolCommand } from "./new-tool";
import { previewCommands } from "./preview";
import { sendAction } from "./send";
import { Server } from "./server";
import { showStatus } from "./status";
import { syncCommands } from "./sync";
import { ScenarioTests } from "./testing";

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  server = new Server(context);
  context.subscriptions.push(
    server,
    adoptPlainFiles(server, context.workspaceState),
    showStatus(server),
    explainFindings(server),
    newToolCommand(server),
    importCommand(server),
    syncCommands(server, context),
    saveCommand(),
    previewCommands(server, context.extensionUri, [sendAction(server, context.secrets)]),
    new ScenarioTests(server),
    new CodeEditor(server, context),
    typeInputs(server),
  );
}

export const deactivate = (): Promise<void> | undefined => server?.stop();
