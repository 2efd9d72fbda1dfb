// Scenarios in the Testing view.
import {
  type CancellationToken,
  Disposable,
  Location,
  Range,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  type TestRunRequest,
  tests,
  type Uri,
  workspace,
} from "vscode";
import { SCENARIO_GLOB } from "#protocol";
import { debounced } from "./debounce";
import { rangeIn } from "./edits";
import { NOT_SEARCHED, type Server } from "./server";

const childrenOf = (items: TestItem["children"]) => [...items].map(([, item]) => item);

export class ScenarioTests implements Disposable {
  private readonly controller = tests.createTestController("tooldef", "Tool scenarios");
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    const { controller } = this;
    controller.refreshHandler = () => this.discover();
    controller.createRunProfile("Run", TestRunProfileKind.Run, (request, token) => this.run(request, token), true);
    const watcher = workspace.createFileSystemWatcher(SCENARIO_GLOB);
    const rediscover = debounced(500, () => this.discover());
    const edited = new Set<TestItem>();
    const reread = debounced(300, () => Promise.all([...edited].map((file) => edited.delete(file) && this.read(file))));
    const onChange = (uri: Uri) => {
      const file = controller.items.get(uri.toString());
      if (file && edited.add(file)) reread();
    };
    this.subscriptions = Disposable.from(
      controller,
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

  /** Lists a file's scenarios, and says whether it is part of a project. */
  private async read(file: TestItem): Promise<boolean> {
    const scenarios = await this.server.request("tooldef/scenarios", { uri: file.id });
    file.children.replace(
      (scenarios ?? []).map(({ name, line }, index) => {
        // An item that is made anew loses its last result.
        const item = file.children.get(String(index)) ?? this.controller.createTestItem(String(index), name, file.uri);
        item.label = name;
        item.range = new Range(line, 0, line, 0);
        item.sortText = item.id.padStart(6, "0");
        return item;
      }),
    );
    return scenarios !== null;
  }

  private async run(request: TestRunRequest, token: CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const isWanted = (item: TestItem) =>
      [item, item.parent].every((each) => !each || !request.exclude?.includes(each)) &&
      (!request.include || request.include.some((each) => each === item || each === item.parent));
    try {
      for (const file of childrenOf(this.controller.items)) {
        if (token.isCancellationRequested || !childrenOf(file.children).some(isWanted)) continue;
        // Results are matched to items by position, so the list must be of the text that runs.
        await this.read(file);
        await this.runFile(run, file, childrenOf(file.children).filter(isWanted));
      }
    } finally {
      run.end();
    }
  }

  private async runFile(run: TestRun, file: TestItem, items: TestItem[]): Promise<void> {
    const results = await this.server.request("tooldef/runScenarios", {
      uri: file.id,
      indexes: items.map(({ id }) => Number(id)),
    });
    for (const [index, item] of items.entries()) {
      // A file that does not parse has one result, which holds for all of it.
      const failures = (results[index] ?? results[0])?.failures;
      const lines = [
        `${failures?.length === 0 ? "ok  " : "FAIL"} ${item.label}`,
        ...(failures ?? []).map(({ message }) => `     ${message}`),
      ];
      run.appendOutput(lines.map((line) => `${line.replace(/\p{Cc}/gu, " ")}\r\n`).join(""), undefined, item);
      if (!failures || !file.uri) run.skipped(item);
      else if (failures.length === 0) run.passed(item);
      else {
        const document = await workspace.openTextDocument(file.uri);
        const messages = failures.map(({ message, expected, actual, span }) =>
          Object.assign(new TestMessage(message), {
            expectedOutput: expected,
            actualOutput: actual,
            location: new Location(document.uri, rangeIn(document, span)),
          }),
        );
        run.failed(item, messages);
      }
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
