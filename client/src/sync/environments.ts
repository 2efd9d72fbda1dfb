// Which project and environment the sync commands work on. The status bar shows the environment.
import { Disposable, type Memento, StatusBarAlignment, Uri, type WorkspaceFolder, window, workspace } from "vscode";
import { asPlainLabel, SETTINGS_FILE } from "#protocol";
import { debounced } from "../debounce";
import { exists } from "../edits";
import type { Server } from "../server";

export const CHOOSE_ENVIRONMENT = "tooldef.chooseEnvironment";

/** A project's folder, and one of its environments. With no `env`, it is the address in the user's settings. */
export interface Place {
  readonly folder: Uri;
  readonly env?: string;
}

interface Project {
  readonly folder: Uri;
  readonly environments: readonly string[];
}

const NO_ENVIRONMENT = "No environment";
const choiceKey = ({ folder }: Project) => `talqing.environment ${folder}`;

export class Environments implements Disposable {
  private readonly item = window.createStatusBarItem("tooldef.environment", StatusBarAlignment.Left);
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly state: Memento,
  ) {
    Object.assign(this.item, { name: "Talqing environment", command: CHOOSE_ENVIRONMENT });
    this.item.tooltip = "The environment that Pull, Push and Deploy work on";
    const update = debounced(100, () => this.show());
    this.subscriptions = Disposable.from(
      this.item,
      window.onDidChangeActiveTextEditor(update),
      server.onDidChangeFiles(update),
    );
    update();
  }

  /** The project whose settings govern a file. Where there are none, the language server is not started to ask. */
  private async projectOf(file: Uri): Promise<Project | undefined> {
    for (let folder = Uri.joinPath(file, ".."); ; folder = Uri.joinPath(folder, "..")) {
      const settings = Uri.joinPath(folder, SETTINGS_FILE);
      if (await exists(settings)) {
        const { environments } = await this.server.request("tooldef/fileInfo", { uri: settings.toString() });
        return { folder, environments };
      }
      if (Uri.joinPath(folder, "..").path === folder.path) return undefined;
    }
  }

  /** The project of a file, or else of a folder of the workspace, which `pickFolder` chooses if there are several. */
  private async project(
    file: Uri | undefined,
    pickFolder?: () => Thenable<WorkspaceFolder | undefined>,
  ): Promise<Project | undefined> {
    const own = file?.scheme === "file" ? await this.projectOf(file) : undefined;
    if (own) return own;
    const folders = workspace.workspaceFolders ?? [];
    const holder =
      (file && workspace.getWorkspaceFolder(file)) ?? (folders.length > 1 ? await pickFolder?.() : folders[0]);
    if (holder?.uri.scheme !== "file") return undefined;
    return (await this.projectOf(Uri.joinPath(holder.uri, SETTINGS_FILE))) ?? { folder: holder.uri, environments: [] };
  }

  /** The chosen environment's name, null for none, or undefined if the user has yet to choose. */
  private chosenFor(project: Project): string | null | undefined {
    if (project.environments.length === 0) return null;
    const name = this.state.get<string | null>(choiceKey(project));
    return name && !project.environments.includes(name) ? undefined : name;
  }

  private async show(): Promise<void> {
    const project = workspace.isTrusted ? await this.project(window.activeTextEditor?.document.uri) : undefined;
    if (!project?.environments.length) return this.item.hide();
    const name = this.chosenFor(project);
    this.item.text = `$(cloud) Talqing: ${asPlainLabel(name === undefined ? "choose an environment" : (name ?? NO_ENVIRONMENT))}`;
    this.item.show();
  }

  private async ask(project: Project): Promise<string | null | undefined> {
    const choices = [
      ...project.environments.map((name) => ({ label: asPlainLabel(name), name })),
      { label: NO_ENVIRONMENT, description: "The address in your settings", name: null },
    ];
    const placeHolder =
      project.environments.length === 0 ? `Name environments under "environments" in ${SETTINGS_FILE}` : "";
    const choice = await window.showQuickPick(choices, {
      title: "Talqing environment",
      placeHolder,
      ignoreFocusOut: true,
    });
    if (choice) await this.state.update(choiceKey(project), choice.name);
    await this.show();
    return choice?.name;
  }

  /** Where a command is to work. It asks for the environment if none is chosen yet, or if `asksAgain` is set. */
  async place({ file = window.activeTextEditor?.document.uri, asksAgain = false } = {}): Promise<Place | undefined> {
    const project = await this.project(file, () => window.showWorkspaceFolderPick());
    if (!project) {
      if ((workspace.workspaceFolders?.length ?? 0) < 2)
        void window.showWarningMessage("Open a folder on disk to sync it with Talqing.");
      return undefined;
    }
    const known = asksAgain ? undefined : this.chosenFor(project);
    const name = known === undefined ? await this.ask(project) : known;
    return name === undefined ? undefined : { folder: project.folder, env: name ?? undefined };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
