// The files of scenarios as items of the Testing view, kept in step with their text.
import { Disposable, Range, type TestController, type TestItem, type Uri, workspace } from "vscode";
import { SCENARIO_GLOB } from "#protocol";
import { debounced } from "../debounce";
import { NOT_SEARCHED, type Server } from "../server";

export const childrenOf = (items: TestItem["children"]): TestItem[] => [...items].map(([, item]) => item);

export class ScenarioTree implements Disposable {
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly controller: TestController,
  ) {
    controller.refreshHandler = () => this.discover();
    const watcher = workspace.createFileSystemWatcher(SCENARIO_GLOB);
    const rediscover = debounced(500, () => this.discover());
    const edited = new Set<TestItem>();
    const reread = debounced(300, () => Promise.all([...edited].map((file) => edited.delete(file) && this.read(file))));
    const onChange = (uri: Uri) => {
      const file = controller.items.get(uri.toString());
      if (file && edited.add(file)) reread();
    };
    this.subscriptions = Disposable.from(
      watcher,
      ...[
        watcher.onDidCreate,
        watcher.onDidDelete,
        workspace.onDidChangeWorkspaceFolders,
        workspace.onDidRenameFiles,
        workspace.onDidDeleteFiles,
      ].map((event) => event(rediscover)),
      watcher.onDidChange(onChange),
      workspace.onDidChangeTextDocument(({ document }) => onChange(document.uri)),
    );
    void this.discover();
  }

  private async discover(): Promise<void> {
    const { controller } = this;
    const uris = await workspace.findFiles(SCENARIO_GLOB, NOT_SEARCHED);
    const files = uris.map(
      (uri) =>
        controller.items.get(uri.toString()) ??
        controller.createTestItem(uri.toString(), workspace.asRelativePath(uri), uri),
    );
    const ours = await Promise.all(files.map((file) => this.read(file)));
    controller.items.replace(files.filter((_, index) => ours[index]));
  }

  /** Lists a file's scenarios, and says whether the file is part of a project. VS Code keeps a result by its item's id. */
  async read(file: TestItem): Promise<boolean> {
    const scenarios = await this.server.request("tooldef/scenarios", { uri: file.id });
    file.children.replace(
      (scenarios ?? []).map(({ id, name, line }, index) => {
        const item = file.children.get(id) ?? this.controller.createTestItem(id, name, file.uri);
        item.range = new Range(line, 0, line, 0);
        item.sortText = String(index).padStart(6, "0");
        return item;
      }),
    );
    return scenarios !== null;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
