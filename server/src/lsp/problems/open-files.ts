import type { DocumentDiagnosticReport } from "vscode-languageserver/node";
import type { Finding } from "#core";
import { diagnosticsOf } from "../diagnostics";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { OpenFile } from "../state/open-file";
import type { ClosedFiles } from "./closed-files";
import type { SourceFiles } from "./source-files";

/** If at most this many files are unread, they are read before the first answer. More would make the user wait. */
const FEW_FILES = 200;

const NONE: readonly Finding[] = [];

/** What the editor was last told about a file. */
interface Answer {
  readonly id: string;
  readonly version: number;
  readonly findings: readonly Finding[];
  /** The answer was given before the project had been read, and has only the findings on the file's own text. */
  readonly isEarly: boolean;
}

/** The diagnostics of the open files, which a client either pulls or is sent. */
export class OpenFiles {
  private readonly answers = new WeakMap<OpenFile, Answer>();
  /** For each open file, the answer that was last sent unasked. */
  private readonly pushed = new Map<OpenFile, Answer>();
  private readonly early = new Set<OpenFile>();
  private count = 0;
  private mustRefresh = false;

  constructor(
    private readonly session: Session,
    private readonly closed: ClosedFiles,
    private readonly sources: SourceFiles,
  ) {
    const { connection, workspace } = session;
    connection.languages.diagnostics.on(({ textDocument, previousResultId }) =>
      session.guarded("diagnostics", () => this.report(textDocument.uri, previousResultId)),
    );
    const isAnswered = (path: string) =>
      [...workspace.open.values()].some((file) => file.path === path && this.answers.has(file));
    workspace.listeners.push({ stale: (path) => void (isAnswered(path) && this.refreshSoon()) });
  }

  private refreshSoon(): void {
    this.mustRefresh = true;
  }

  /** Whether a file has only an early answer, though its project has been read by now. */
  get awaitsWholeAnswer(): boolean {
    return [...this.early].some(({ home }) => home.unread.size === 0);
  }

  private answerFor(file: OpenFile, mayBeEarly: boolean): Answer {
    const [last, { version }] = [this.answers.get(file), file.text];
    const isEarly = mayBeEarly && file.home.unread.size > FEW_FILES && (last?.isEarly ?? true);
    const { workspace, isExtension } = this.session;
    // VS Code keeps the tab of a file that is deleted.
    const isHidden = (file.isAbandoned && isExtension) || workspace.listing.isLeftOver(file);
    const findings = isHidden ? NONE : isEarly ? file.earlyFindings : file.findings;
    if (isEarly) this.early.add(file);
    if (last?.findings === findings && last.version === version) return last;
    const answer = { id: String(++this.count), version, findings, isEarly };
    this.answers.set(file, answer);
    return answer;
  }

  private itemsOf(file: OpenFile, { findings }: Answer) {
    const locator = Locator.of(this.session, file);
    return diagnosticsOf(this.session, locator, findings);
  }

  private report(uri: string, previousResultId: string | undefined): DocumentDiagnosticReport {
    const source = this.session.workspace.sources.get(uri);
    if (source) return { kind: "full", items: this.sources.itemsOfOpen(source) };
    const file = this.session.workspace.file(uri);
    if (!file) return { kind: "full", items: [] };
    // A client that cannot be told to pull again gets no early answer.
    const answer = this.answerFor(file, this.session.pullsDiagnostics);
    return answer.id === previousResultId
      ? { kind: "unchanged", resultId: answer.id }
      : { kind: "full", resultId: answer.id, items: this.itemsOf(file, answer) };
  }

  /** Brings the editor up to date. */
  show(): void {
    const { connection, workspace, pullsDiagnostics } = this.session;
    for (const file of this.early) if (file.home.unread.size === 0 && this.early.delete(file)) this.refreshSoon();
    for (const file of this.pushed.keys()) {
      if (workspace.open.get(file.text.uri) === file && file.isOurs) continue;
      this.pushed.delete(file);
      if (!workspace.file(file.text.uri)) this.closed.takeOver(file);
    }
    for (const file of workspace.open.values()) {
      if (!file.isOurs) continue;
      this.closed.handOver(file, !pullsDiagnostics);
      if (!pullsDiagnostics) this.session.guarded("diagnostics", () => this.push(file));
    }
    if (pullsDiagnostics && this.mustRefresh) connection.languages.diagnostics.refresh().catch(() => {});
    this.mustRefresh = false;
  }

  private push(file: OpenFile): void {
    const answer = this.answerFor(file, true);
    if (this.pushed.get(file) === answer) return;
    this.pushed.set(file, answer);
    const { uri, version } = file.text;
    void this.session.connection.sendDiagnostics({ uri, version, diagnostics: this.itemsOf(file, answer) });
  }
}
