import { commands, type ExtensionContext, type OutputChannel, Uri, window, workspace } from "vscode";
import { asPlainNotice, baseName, LANGUAGE, type ToolDiff } from "#protocol";
import { asPlainLabel } from "../labels";
import type { Server } from "../server";
import { Account } from "./account";
import { type Outcome, runCommandLine } from "./command-line";

const SCHEME = "tooldef-talqing";
const [SHOW_OUTPUT, SET_KEY, PUBLISH] = ["Show Output", "Set API Key", "Publish"];

const parentOf = (uri: Uri) => Uri.joinPath(uri, "..");

/** Pull from, Push to and Compare with Talqing. */
export class Sync {
  readonly account: Account;
  private readonly output: OutputChannel = window.createOutputChannel("tooldef: Talqing");
  private readonly drafts = new Map<string, string>();
  private comparisons = 0;

  constructor(
    private readonly server: Server,
    private readonly context: ExtensionContext,
  ) {
    this.account = new Account(context.secrets);
    context.subscriptions.push(
      this.output,
      workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: ({ query }) => this.drafts.get(query),
      }),
      workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.drafts.delete(uri.query)),
    );
  }

  async pull(): Promise<void> {
    const folder = await this.savedProject();
    if (folder) void this.conclude(await this.run("Pulling from Talqing", folder, ["pull"]));
  }

  async push(): Promise<void> {
    const folder = await this.savedProject();
    const tools = folder && (await this.differences(folder, []));
    if (!folder || !tools) return;
    const outgoing = tools.filter(({ state }) => state === "local" || state === "new");
    const others = tools.filter((tool) => !outgoing.includes(tool)).map(({ file, message }) => `${file}: ${message}`);
    for (const line of others) this.output.appendLine(line);
    if (outgoing.length === 0) {
      if (others.length === 0) return void window.showInformationMessage("Talqing has every tool as it is here.");
      return void this.offer(
        window.showWarningMessage(asPlainNotice(`Nothing can be pushed. ${others[0]}.`), SHOW_OUTPUT),
      );
    }

    const choices = outgoing.map(({ name, file, state, changes }) => ({
      label: asPlainLabel(name),
      description: asPlainLabel(file),
      detail: state === "new" ? "A new tool" : asPlainLabel(`Changes ${changes.map(({ path }) => path).join(", ")}`),
      picked: true,
      // A name that starts with a dash is no option.
      path: `./${file}`,
    }));
    const picked = await window.showQuickPick(choices, {
      title: `Save these as drafts on Talqing${others.length > 0 ? ` (${others.length} more differ, and are left alone)` : ""}`,
      canPickMany: true,
      ignoreFocusOut: true,
    });
    if (!picked?.length) return;
    const args = ["push", ...picked.map(({ path }) => path)];
    void this.conclude(await this.run("Pushing to Talqing", folder, args), PUBLISH).then(async (choice) => {
      if (choice === PUBLISH) await this.conclude(await this.run("Publishing", folder, [...args, "--publish"]));
    });
  }

  async compare(uri = window.activeTextEditor?.document.uri): Promise<void> {
    if (uri?.scheme !== "file") return void window.showWarningMessage("Open a saved tool file to compare it.");
    const folder = workspace.getWorkspaceFolder(uri)?.uri ?? parentOf(uri);
    const tools = await this.differences(folder, [uri.fsPath]);
    if (!tools) return;
    const name = baseName(uri.path);
    if (tools.length === 0)
      void window.showInformationMessage(asPlainNotice(`${name}, as saved, is the same on Talqing.`));
    for (const { draft, message } of tools) {
      if (draft === undefined) {
        void window.showInformationMessage(asPlainNotice(`${name}: ${message}.`));
        continue;
      }
      const query = String(this.comparisons++);
      this.drafts.set(query, draft);
      // By this name it is coloured, and is not checked as a second tool.
      const theirs = Uri.from({ scheme: SCHEME, path: "/Draft on Talqing.jsonc", query });
      await commands.executeCommand("vscode.diff", theirs, uri, `Talqing ↔ ${name} (${message.replace(/:.*/, "")})`);
    }
  }

  /** The project of the file at hand, or else a folder of the workspace, once its files are saved. */
  private async savedProject(): Promise<Uri | undefined> {
    const folder = await this.project();
    if (!folder) return undefined;
    const unsaved = workspace.textDocuments.filter(
      ({ isDirty, languageId, uri }) => isDirty && languageId === LANGUAGE && uri.path.startsWith(`${folder.path}/`),
    );
    if (unsaved.length === 0) return folder;
    const question = "Sync works on the files as they are saved, and some have unsaved changes.";
    if (!(await window.showWarningMessage(question, { modal: true }, "Save and Continue"))) return undefined;
    return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean) ? folder : undefined;
  }

  private async project(): Promise<Uri | undefined> {
    const document = window.activeTextEditor?.document;
    if (document?.languageId === LANGUAGE && document.uri.scheme === "file") {
      const { settingsUri } = await this.server.request("tooldef/fileInfo", { uri: document.uri.toString() });
      if (settingsUri) return parentOf(Uri.parse(settingsUri));
    }
    const folders = workspace.workspaceFolders ?? [];
    const folder = folders.length > 1 ? await window.showWorkspaceFolderPick() : folders[0];
    if (folder?.uri.scheme === "file") return folder.uri;
    if (folder || folders.length === 0)
      void window.showWarningMessage("Open a folder on disk to sync it with Talqing.");
    return undefined;
  }

  private async differences(folder: Uri, paths: string[]): Promise<ToolDiff[] | undefined> {
    const outcome = await this.run("Comparing with Talqing", folder, ["diff", "--format=json", ...paths]);
    if (outcome?.status === 0 || (outcome?.status === 1 && outcome.stdout.length > 0))
      return JSON.parse(outcome.stdout.join("\n")).tools;
    return void this.conclude(outcome && { ...outcome, stdout: [] });
  }

  private async run(title: string, { fsPath: cwd }: Uri, args: string[]): Promise<Outcome | undefined> {
    const environment = await this.account.environment();
    if (!environment) return undefined;
    const log = (line: string) => this.output.appendLine(line);
    log(`\n${title}: ${environment.TALQING_BASE_URL}, in ${cwd}`);
    const bin = this.context.asAbsolutePath("dist/tooldef.js");
    return runCommandLine({ title, bin, args, cwd, environment, showsResult: args[0] !== "diff", log });
  }

  /** Says how a run ended, and returns which of the `next` steps of a good one was chosen. */
  private async conclude(outcome: Outcome | undefined, ...next: string[]): Promise<string | undefined> {
    if (!outcome || outcome.status === null) return undefined;
    const { status, stdout, stderr } = outcome;
    const complaint = stderr.findLast((line) => /^\S/.test(line))?.replace(/^tooldef: /, "") ?? "";
    const text = asPlainNotice(
      [stdout.at(-1), (status > 0 || stdout.length === 0) && complaint].filter(Boolean).join(" "),
    );
    if (status === 0) return this.offer(window.showInformationMessage(text, ...next, SHOW_OUTPUT));
    if (status === 1) return this.offer(window.showWarningMessage(text, SHOW_OUTPUT));
    return this.offer(
      window.showErrorMessage(text, ...(text.includes("TALQING_API_KEY") ? [SET_KEY] : []), SHOW_OUTPUT),
    );
  }

  private async offer(notice: Thenable<string | undefined>): Promise<string | undefined> {
    const choice = await notice;
    if (choice === SHOW_OUTPUT) this.output.show();
    if (choice === SET_KEY) await this.account.askForKey();
    return choice;
  }
}
