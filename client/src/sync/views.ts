// Read-only documents: Talqing's drafts beside their files, and a deploy's plan.
import { commands, Disposable, EventEmitter, Uri, window, workspace } from "vscode";
import { baseName, type FileText } from "#protocol";
import type { Place } from "./environments";

const SCHEME = "tooldef-talqing";

export interface Comparison {
  readonly place: Place;
  /** The tool, task or agent file that was compared. */
  readonly compared: Uri;
  /** The file on the right: that file, or one that holds its code or prompt. */
  readonly file: Uri;
  readonly draft: Uri;
}

export const uriIn = ({ folder }: Place, { file }: Pick<FileText, "file">): Uri => Uri.joinPath(folder, file);

export class Views implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly comparisons = new Map<string, Comparison>();
  private readonly changed = new EventEmitter<Uri>();
  private count = 0;
  private readonly subscriptions = Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: ({ query }) => this.texts.get(query),
    }),
    workspace.onDidCloseTextDocument(({ uri }) => {
      if (uri.scheme === SCHEME) for (const map of [this.texts, this.comparisons]) map.delete(uri.query);
    }),
  );

  private add(name: string, text: string): Uri {
    const query = String(this.count++);
    this.texts.set(query, text);
    return Uri.from({ scheme: SCHEME, path: `/${name}`, query });
  }

  async showText(name: string, text: string): Promise<Uri> {
    const uri = this.add(name, text);
    await window.showTextDocument(uri, { preview: false });
    return uri;
  }

  async close(uri: Uri): Promise<void> {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(
      tabs.filter(({ input }) => String((input as { uri?: Uri } | undefined)?.uri) === String(uri)),
    );
  }

  async showComparison(place: Place, compared: Uri, { file: name, text }: FileText): Promise<void> {
    const file = uriIn(place, { file: name });
    // This ending gives the draft syntax colours, and keeps it from being checked as a second tool.
    const ending = /\.(?:ts|md|txt)$/.exec(name)?.[0] ?? ".jsonc";
    const draft = this.add(`Draft on Talqing${ending}`, text);
    this.comparisons.set(draft.query, { place, compared, file, draft });
    const title = `${place.env ?? "Talqing"} ↔ ${baseName(name)}`;
    await commands.executeCommand("vscode.diff", draft, file, title, { preview: false });
  }

  comparisonsAt({ folder, env }: Place): Comparison[] {
    return [...this.comparisons.values()].filter(
      ({ place }) => String(place.folder) === String(folder) && place.env === env,
    );
  }

  update({ draft }: Comparison, text: string): void {
    this.texts.set(draft.query, text);
    this.changed.fire(draft);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
