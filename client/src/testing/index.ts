// Scenarios in the Testing view.
import {
  type CancellationToken,
  CancellationTokenSource,
  commands,
  Disposable,
  Location,
  Position,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  TestRunRequest,
  type TextDocument,
  tests,
  Uri,
  window,
  workspace,
} from "vscode";
import { asPlainNotice, type EditorResult, type FileCoverage } from "#protocol";
import { applyAnswer, rangeIn } from "../edits";
import type { Server } from "../server";
import { asFileCoverage, detailsOf, untested } from "./coverage";
import { addedUp, outputOf, resultsById, wantedBy } from "./selection";
import { childrenOf, ScenarioTree } from "./tree";

/** The manifest offers **Update Scenario** on a message with this context value. */
const UPDATABLE = "tooldef.updatable";

/** A cause that lies in a tool gets a second message there, which VS Code shows in that file. */
const messagesOf = ({ failures, updatable }: EditorResult, document: TextDocument) =>
  failures.flatMap(({ message, lines, span, inTool }) => {
    // VS Code does not wrap a message, so each sentence gets a line.
    const text = lines ? message : message.replace(/\. (?=[A-Z`])/g, ".\n");
    const own = Object.assign(new TestMessage(text), {
      expectedOutput: lines?.expected,
      actualOutput: lines?.actual,
      location: new Location(document.uri, rangeIn(document, span)),
      contextValue: updatable ? UPDATABLE : undefined,
    });
    if (!inTool) return [own];
    const location = new Location(Uri.parse(inTool.uri), new Position(inTool.start.line, inTool.start.character));
    return [own, Object.assign(new TestMessage(text), { location })];
  });

export class ScenarioTests implements Disposable {
  private readonly controller = tests.createTestController("tooldef", "Tool scenarios");
  private readonly tree: ScenarioTree;
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    const { controller } = this;
    const run = (request: TestRunRequest, token: CancellationToken) => this.run(request, token);
    controller.createRunProfile("Run", TestRunProfileKind.Run, run, true);
    const withCoverage = controller.createRunProfile("Coverage", TestRunProfileKind.Coverage, run, true);
    withCoverage.loadDetailedCoverage = async (_, coverage) => detailsOf(coverage);
    this.tree = new ScenarioTree(server, controller);
    this.subscriptions = Disposable.from(
      controller,
      this.tree,
      commands.registerCommand("tooldef.updateScenario", (from?: TestItem | { test: TestItem }) =>
        from ? this.update("test" in from ? from.test : from) : this.pickAndUpdate(),
      ),
    );
  }

  /** An update records a bug as readily as a fix, so the palette asks what it may touch. */
  private async pickAndUpdate(): Promise<void> {
    const uri = window.activeTextEditor?.document.uri;
    const file = uri && this.controller.items.get(uri.toString());
    if (!file) return void window.showInformationMessage("Open a file of scenarios to update them.");
    await this.tree.read(file);
    const scenarios = childrenOf(file.children).map((item) => ({ label: item.label, item }));
    const picked = await window.showQuickPick([...scenarios, { label: "All in this file", item: file }], {
      title: "Update which scenario?",
    });
    if (picked) await this.update(picked.item);
  }

  /** Updates a scenario, or all of a file's, and runs them again. */
  private async update(item: TestItem): Promise<void> {
    const chosen = item.parent ? { uri: item.parent.id, ids: [item.id] } : { uri: item.id };
    const answer = await this.server.request("tooldef/updateScenarios", chosen);
    if (!(await applyAnswer(answer))) return;
    if (answer.notice) void window.showWarningMessage(asPlainNotice(answer.notice));
    await this.run(new TestRunRequest([item]), new CancellationTokenSource().token);
  }

  private async run(request: TestRunRequest, token: CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const isWanted = wantedBy(request);
    const covered: FileCoverage[] = [];
    try {
      for (const file of childrenOf(this.controller.items).filter(isWanted)) {
        if (token.isCancellationRequested) return;
        // A scenario may have been typed a moment ago.
        await this.tree.read(file);
        covered.push(...(await this.runFile(run, file, childrenOf(file.children).filter(isWanted), token)));
      }
      if (request.profile?.kind !== TestRunProfileKind.Coverage) return;
      if (!request.include) covered.push(...(await untested(this.server, covered)));
      for (const file of addedUp(covered)) run.addCoverage(asFileCoverage(file));
    } catch (error) {
      // The server answers a cancelled request with an error.
      if (!token.isCancellationRequested) throw error;
    } finally {
      run.end();
    }
  }

  private async runFile(run: TestRun, file: TestItem, items: TestItem[], token: CancellationToken) {
    for (const item of items) run.started(item);
    const ids = items.map(({ id }) => id);
    const { results, coverage } = await this.server.request("tooldef/runScenarios", { uri: file.id, ids }, token);
    const resultOf = resultsById(results);
    // A file that is too broken to list any scenario is marked as failed itself.
    for (const item of file.children.size > 0 ? items : [file]) {
      const result = resultOf(item.id);
      if (result) run.appendOutput(outputOf({ ...result, name: item.label }), undefined, item);
      if (!result) run.skipped(item);
      else if (result.failures.length === 0) run.passed(item);
      else run.failed(item, messagesOf(result, await workspace.openTextDocument(Uri.parse(file.id))));
    }
    return coverage;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
