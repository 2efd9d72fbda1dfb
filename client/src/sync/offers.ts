// Asks the user to choose while they read or edit some documents. A notice can be closed or missed, so the choices
// also stand as links at the top of each document.
import { CodeLens, commands, Disposable, EventEmitter, languages, Range, type Uri, window, workspace } from "vscode";

const CHOOSE = "tooldef.sync.choose";

interface Offer {
  readonly choices: readonly string[];
  settle(choice: string | undefined): void;
}

export class Offers implements Disposable {
  /** By the URI of each document that has an offer. */
  private readonly open = new Map<string, Offer>();
  private readonly changed = new EventEmitter<void>();
  private readonly subscriptions = Disposable.from(
    commands.registerCommand(CHOOSE, (uri: string, choice: string) => this.open.get(uri)?.settle(choice)),
    workspace.onDidCloseTextDocument(({ uri }) => this.open.get(String(uri))?.settle(undefined)),
    languages.registerCodeLensProvider("*", {
      onDidChangeCodeLenses: this.changed.event,
      provideCodeLenses: ({ uri }) =>
        this.open
          .get(String(uri))
          ?.choices.map(
            (title) => new CodeLens(new Range(0, 0, 0, 0), { title, command: CHOOSE, arguments: [String(uri), title] }),
          ),
    }),
  );

  /** Undefined if one of the documents is closed first, or gets another offer. */
  ask<Choice extends string>(
    documents: readonly Uri[],
    text: string,
    choices: readonly Choice[],
  ): Promise<Choice | undefined> {
    const keys = documents.map(String);
    for (const key of keys) this.open.get(key)?.settle(undefined);
    return new Promise((resolve) => {
      const offer: Offer = {
        choices,
        settle: (choice) => {
          for (const key of keys) if (this.open.get(key) === offer) this.open.delete(key);
          this.changed.fire();
          resolve(choice as Choice | undefined);
        },
      };
      for (const key of keys) this.open.set(key, offer);
      this.changed.fire();
      void window.showWarningMessage(text, ...choices).then((choice) => choice && offer.settle(choice));
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
