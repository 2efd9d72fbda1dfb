// What a request about a position is answered from. In a file of code or a prompt, that is a JSON file that uses it.
import { type Document, FileInProject, type Finding } from "#core";
import { Locator, type Positions } from "./locator";
import type { Session } from "./session";
import type { OpenFile } from "./state/open-file";
import type { OpenSource } from "./state/open-sources";

export interface View {
  /** Turns the editor's positions into the offsets of `inProject`, and back. */
  readonly text: Positions;
  /** This waits for the project to be read. */
  readonly inProject: FileInProject;
  readonly locator: Locator;
  /** The file that the editor has open: a JSON file, or else a source, with the offset at which its text starts. */
  readonly file?: OpenFile;
  readonly source?: OpenSource & {
    readonly path: string;
    readonly offset: number;
    readonly findings: () => readonly Finding[];
  };
}

/** Each view checks or searches by itself, so a file that very many tools share is looked at through only some. */
export const MOST_VIEWS = 50;

export interface FileView extends View {
  readonly file: OpenFile;
}

export const viewOfFile = (session: Session, file: OpenFile): FileView => ({
  file,
  text: file.text,
  locator: Locator.of(session, file),
  get inProject() {
    file.home.loadAll();
    return new FileInProject(file.document, file.project);
  },
});

/** One view for each `$file` that leads to a source. Those of the files that are open come first. */
export function viewsOfSource({ workspace, client }: Session, source: OpenSource): View[] {
  const isOpen = ({ user }: { user: string }) => Number(workspace.openAt(user) !== undefined);
  const uses = workspace.usesOf(source).sort((a, b) => isOpen(b) - isOpen(a));
  return uses.map(({ home: { project, checks }, user, path, offset }) => ({
    source: { ...source, path, offset, findings: () => checks.findingsOf(user) },
    text: {
      offsetAt: (position) => source.text.offsetAt(position) + offset,
      positionAt: (at) => source.text.positionAt(at - offset),
    },
    locator: new Locator(workspace, project, user, client.workspace?.workspaceEdit?.documentChanges),
    get inProject() {
      return new FileInProject(project.document(user) as Document, project);
    },
  }));
}
