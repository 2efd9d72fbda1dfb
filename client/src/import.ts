// The command that makes tools of the clipboard or a file.

import {
  commands,
  type Disposable,
  env,
  Position,
  ProgressLocation,
  type QuickPickItem,
  QuickPickItemKind,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import {
  asPlainLabel,
  asPlainNotice,
  filesOf,
  type Importable,
  type ImportChoices,
  type Imported,
  type ImportedTool,
  isRefusal,
  jsonAndJsonc,
  MAX_BYTES,
  MAX_SIZE,
  type Refusal,
  type WithheldArgument,
} from "#protocol";
import { exists } from "./edits";
import { openNewFile } from "./new-file";
import type { Server } from "./server";

const TITLE = "Import";
/** A notification shows little more than this. */
const LONGEST_NOTICE = 400;

const refuse = (reason: string) =>
  void window.showErrorMessage(asPlainNotice(`This cannot be imported: ${reason.replace(/[^?]$/, "$&.")}`));

async function textOfFile(uri: Uri): Promise<string | undefined> {
  if ((await workspace.fs.stat(uri)).size > MAX_BYTES) return refuse(`it is over ${MAX_SIZE}`);
  return (await workspace.openTextDocument(uri)).getText();
}

async function askForText(): Promise<string | undefined> {
  const clipboard = { label: "$(clippy) From the clipboard", detail: "A curl command, or a request as text" };
  const file = {
    label: "$(file) From a file…",
    detail: "An OpenAPI or Swagger description in JSON or YAML, or either of the above",
  };
  const choice = await window.showQuickPick([clipboard, file], { title: TITLE });
  if (choice === clipboard) return env.clipboard.readText();
  const [uri] = (choice && (await window.showOpenDialog({ title: "Import from", openLabel: TITLE }))) ?? [];
  return uri && textOfFile(uri);
}

async function askForNames(all: readonly Importable[]): Promise<string[]> {
  const items = all.map(({ name, line, description }) => ({
    label: name,
    description: asPlainLabel(line),
    detail: asPlainLabel(description),
  }));
  const options = {
    title: TITLE,
    placeHolder: "Pick the requests to make tools of",
    matchOnDescription: true,
    matchOnDetail: true,
  };
  const picked = all.length === 1 ? items : await window.showQuickPick(items, { ...options, canPickMany: true });
  return picked?.map(({ label }) => label) ?? [];
}

const askForPlatform = (platforms: readonly string[]) =>
  window.showQuickPick(platforms, { title: TITLE, placeHolder: "Pick the platform that the tools are for" });

/** Says why the tools cannot be made with these arguments withheld. */
type FaultOf = (withheld: WithheldArgument[]) => Promise<string | undefined>;

/** Asks for the value of a required argument that the model is not to give, until the value can be used. */
async function askForFill(name: string, tools: string[], faultOf: FaultOf): Promise<WithheldArgument[] | undefined> {
  let [fill, fault]: (string | undefined)[] = [];
  for (;;) {
    fill = await window.showInputBox({
      title: TITLE,
      value: fill,
      prompt: asPlainNotice(fault ?? `${name} is required. What should be sent, if the model is not asked for it?`),
      placeHolder: "A value, or a token such as {{vars.account}} or {{secrets.ACCOUNT}}",
      ignoreFocusOut: true,
    });
    if (fill === undefined) return undefined;
    const withheld = tools.map((tool) => ({ tool, name, fill }));
    fault = await faultOf(withheld);
    if (!fault) return withheld;
  }
}

/** The arguments that the user unticks. Undefined if they cancel. */
async function askForArguments(
  tools: readonly ImportedTool[],
  faultOf: FaultOf,
): Promise<WithheldArgument[] | undefined> {
  type Item = QuickPickItem & { readonly argument?: { tool: string; name: string; required: boolean } };
  const items = tools.flatMap(({ name: tool, arguments: all }): Item[] => [
    { label: tool, kind: QuickPickItemKind.Separator },
    ...all.map(({ name, required, description }) => ({
      label: asPlainLabel(name),
      description: asPlainLabel(`${required ? "(required) " : ""}${description}`),
      picked: true,
      argument: { tool, name, required },
    })),
  ]);
  if (!items.some(({ argument }) => argument)) return [];
  const placeHolder = "Tick the arguments that the model gives. Fewer are easier for it";
  const picked = await window.showQuickPick(items, {
    title: TITLE,
    placeHolder,
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!picked) return undefined;

  const ticked = new Set(picked);
  const unticked = items.flatMap((item) => (!ticked.has(item) && item.argument) || []);
  const withheld: WithheldArgument[] = unticked.flatMap(({ tool, name, required }) => (required ? [] : { tool, name }));
  const needed = unticked.filter(({ required }) => required);
  for (const name of new Set(needed.map((each) => each.name))) {
    const users = needed.filter((each) => each.name === name).map(({ tool }) => tool);
    const filled = await askForFill(name, users, faultOf);
    if (!filled) return undefined;
    withheld.push(...filled);
  }
  return withheld;
}

/** Returns a remark for each tool that was left out. Undefined if the user cancels. */
async function save(tools: readonly ImportedTool[]): Promise<string[] | undefined> {
  const defaultUri = workspace.workspaceFolders?.[0]?.uri;
  const options = { title: "Folder for the new tools", openLabel: "Import here", defaultUri };
  const [folder] = (await window.showOpenDialog({ ...options, canSelectFiles: false, canSelectFolders: true })) ?? [];
  if (!folder) return undefined;
  const edit = new WorkspaceEdit();
  const remarks: string[] = [];
  let first: Uri | undefined;
  for (const tool of tools) {
    const files = filesOf(tool);
    const names = files.flatMap(({ name }) => jsonAndJsonc(name));
    const taken = await Promise.all(names.map((name) => exists(Uri.joinPath(folder, name))));
    if (taken.includes(true)) {
      remarks.push(`${names[taken.indexOf(true)]} exists already, and is left as it is.`);
      continue;
    }
    for (const { name, text } of files) edit.createFile(Uri.joinPath(folder, name), { contents: Buffer.from(text) });
    first ??= Uri.joinPath(folder, tool.file.name);
  }
  if (first && !(await workspace.applyEdit(edit))) return refuse("the files could not be written");
  if (first) await window.showTextDocument(first);
  return remarks;
}

async function showRemarks(remarks: readonly string[], isFailure: boolean): Promise<void> {
  const notice = remarks.join(" ");
  const show = isFailure ? window.showWarningMessage : window.showInformationMessage;
  const shown = notice.length > LONGEST_NOTICE ? `${notice.slice(0, LONGEST_NOTICE)}…` : notice;
  // Without a button, VS Code would show only the first line, and the secrets to set come last.
  if (await show(asPlainNotice(shown), "Open as Text"))
    await window.showTextDocument(await workspace.openTextDocument({ content: `${remarks.join("\n")}\n` }));
}

async function accepted<T extends object>(work: Promise<T | Refusal>): Promise<T | undefined> {
  const result = await window.withProgress({ location: ProgressLocation.Window, title: "Importing" }, () => work);
  return isRefusal(result) ? refuse(result.refusal) : result;
}

/** Asks for the platform, the requests and their arguments. Undefined if the user cancels, or the text is refused. */
async function importWithChoices(server: Server, text: string): Promise<Imported | undefined> {
  const list = (platform?: string) => accepted(server.request("tooldef/importables", { text, platform }));
  const suggested = await list();
  const platform = suggested && (await askForPlatform(suggested.platforms));
  // A tool's name can depend on the platform, which reserves some.
  const all = platform && (platform === suggested?.platforms[0] ? suggested : await list(platform));
  const names = all ? await askForNames(all.requests) : [];
  if (names.length === 0) return undefined;
  const convert = (choices?: ImportChoices) =>
    server.request("tooldef/import", { text, platform, names, isReviewed: true, ...choices });
  const faultOf: FaultOf = async (withheld) => {
    const result = await convert({ withheld, names: withheld.flatMap(({ tool }) => tool ?? []) });
    // The remarks start with the requests that were skipped.
    return isRefusal(result) ? `Try again: ${result.refusal}.` : result.skipped > 0 ? result.remarks[0] : undefined;
  };
  const whole = await accepted(convert());
  const withheld = whole && (await askForArguments(whole.tools, faultOf));
  return withheld && (withheld.length > 0 ? accepted(convert({ withheld })) : whole);
}

/** A file may be passed, or else the source is asked for. */
export function importCommand(server: Server): Disposable {
  return commands.registerCommand("tooldef.import", async (uri?: unknown) => {
    const text = await (uri instanceof Uri ? textOfFile(uri) : askForText());
    const imported = text === undefined ? undefined : await importWithChoices(server, text);
    if (!imported) return;

    const { tools, remarks, skipped } = imported;
    const [first] = tools;
    // A lone file needs no folder yet.
    const isLone = first && tools.length === 1 && !first.scenarios;
    if (isLone)
      await (await openNewFile(first.file.name))?.edit((text) => text.insert(new Position(0, 0), first.file.text));
    const unsaved = first && !isLone ? await save(tools) : [];
    if (unsaved && unsaved.length + remarks.length > 0)
      void showRemarks([...unsaved, ...remarks], unsaved.length + skipped > 0);
  });
}
