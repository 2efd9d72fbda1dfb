// A plugin for VS Code's TypeScript server. It answers for a tool's code from a small program of its own, in which the
// handler's input has its type and the globals are the sandbox's, whatever `tsconfig.json` the repository has.
import { COMPILER_OPTIONS } from "../compiler-options";
import type { PluginSettings } from "./settings";
import { TypedText } from "./typed-text";
import type { LanguageService, PluginInfo, TypeScript } from "./typescript";

/** The methods that the small program answers, each with the number of its parameters that are offsets. */
const ANSWERED = {
  getSemanticDiagnostics: 0,
  getRegionSemanticDiagnostics: 0,
  getSuggestionDiagnostics: 0,
  getCompletionsAtPosition: 1,
  getCompletionEntryDetails: 1,
  getQuickInfoAtPosition: 1,
  getSignatureHelpItems: 1,
  getCodeFixesAtPosition: 2,
};

/** "Cannot find name", in its several wordings. */
const UNKNOWN_NAME = [2304, 2552, 2580, 2584, 2591];
/** "Property does not exist". */
const UNKNOWN_PROPERTY = [2339, 2551];
/** What comes before a key of the input. tooldef itself completes and checks those, and knows more about them. */
const BEFORE_KEY = /\b(?:args|tooldata|userdata|system_vars|vars|secrets)!?\??\.\w*$/;

const DECLARATIONS_PATH = "/tooldef-input.d.ts";

/** The program of one file at a time. Changing the file is cheap, since the parsed libraries are kept. */
class SmallProgram {
  readonly service: LanguageService;
  private current = { path: "", declarations: "", typed: undefined as TypedText | undefined };
  private info: PluginInfo | undefined;

  constructor(private readonly ts: TypeScript) {
    const { options } = ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, "/");
    const library = ts.getDefaultLibFilePath(options);
    const isLibrary = (path: string) => /\/lib\.[^/]*d\.ts$/.test(path);
    this.service = ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
      getCompilationSettings: () => options,
      getDefaultLibFileName: () => library,
      getScriptFileNames: () => [this.current.path, DECLARATIONS_PATH],
      getScriptVersion: (path: string) => (isLibrary(path) ? "" : (this.textOf(path) ?? "")),
      getScriptSnapshot: (path: string) => {
        const text = this.textOf(path);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
    });
  }

  private writtenText(path: string): string | undefined {
    const snapshot = this.info?.project.projectService.getScriptInfo(path)?.getSnapshot();
    return snapshot?.getText(0, snapshot.getLength()) ?? this.ts.sys.readFile(path);
  }

  private textOf(path: string): string | undefined {
    if (path === DECLARATIONS_PATH) return this.current.declarations;
    return path === this.current.path ? this.current.typed?.text : this.writtenText(path);
  }

  turnTo(info: PluginInfo, path: string, declarations: string): TypedText {
    this.info = info;
    const written = this.writtenText(path) ?? "";
    const typed = this.current.typed?.written === written ? this.current.typed : new TypedText(this.ts, written);
    this.current = { path, declarations, typed };
    return typed;
  }
}

/** An answer with each of its spans in the file moved from the typed text to the written one. */
function inWrittenText(answer: unknown, path: string, typed: TypedText): unknown {
  if (Array.isArray(answer)) return answer.map((item) => inWrittenText(item, path, typed));
  if (!answer || Object.getPrototypeOf(answer) !== Object.prototype) return answer;
  const { fileName = path, start, length } = answer as { fileName?: string; start?: number; length?: number };
  if (fileName !== path) return answer;
  // A related place carries its own copy of the file's text, so its offsets stay as they are.
  const fields = Object.entries(answer).map(([key, value]) => [
    key,
    key === "relatedInformation" ? value : inWrittenText(value, path, typed),
  ]);
  if (start === undefined || length === undefined) return Object.fromEntries(fields);
  const from = typed.toWritten(start);
  return { ...Object.fromEntries(fields), start: from, length: typed.toWritten(start + length) - from };
}

function isAtKey({ written, handler }: TypedText, offset: number): boolean {
  const isInHandler = handler !== undefined && handler.start <= offset && offset <= handler.end;
  return isInHandler && BEFORE_KEY.test(written.slice(Math.max(0, offset - 100), offset));
}

/** One mistake gets one finding, and tooldef's says what happens on the platform. */
const isReportedByTooldef = ({ code, start }: { code: number; start: number }, typed: TypedText) =>
  UNKNOWN_NAME.includes(code) || (UNKNOWN_PROPERTY.includes(code) && isAtKey(typed, start));

// The server makes one plugin for each of its projects. They all share these.
let declarationsByPath = new Map<string, string>();
let program: SmallProgram | undefined;

function configure(settings: unknown): void {
  const { declarations } = (settings ?? {}) as Partial<PluginSettings>;
  if (declarations)
    declarationsByPath = new Map(
      Object.entries(declarations).map(([path, text]) => [path.replaceAll("\\", "/"), text]),
    );
}

export default function plugin({ typescript: ts }: { typescript: TypeScript }) {
  let created: PluginInfo | undefined;

  function answer(info: PluginInfo, method: keyof typeof ANSWERED, [path, ...rest]: [string, ...unknown[]]): unknown {
    const declarations = declarationsByPath.get(path);
    if (declarations === undefined) return info.languageService[method]?.(path, ...rest);
    // With no answer for a region, the editor asks about the whole file.
    if (method === "getRegionSemanticDiagnostics") return undefined;
    program ??= new SmallProgram(ts);
    const typed = program.turnTo(info, path, declarations);
    if (method === "getCompletionsAtPosition" && isAtKey(typed, rest[0] as number)) return undefined;
    const moved = rest.map((each, index) => (index < ANSWERED[method] ? typed.toTyped(each as number) : each));
    const result = inWrittenText(program.service[method]?.(path, ...moved), path, typed);
    return method === "getSemanticDiagnostics"
      ? (result as never[]).filter((each) => !isReportedByTooldef(each, typed))
      : result;
  }

  /** Where tooldef refuses to rename a key, VS Code asks TypeScript next, which would rename it in this file alone. */
  function renameInfo(info: PluginInfo, path: unknown, offset: unknown, ...rest: unknown[]): unknown {
    const declarations = declarationsByPath.get(path as string);
    const typed = declarations && program?.turnTo(info, path as string, declarations);
    return typed && isAtKey(typed, offset as number)
      ? { canRename: false, localizedErrorMessage: "This is a key of the tool's input." }
      : info.languageService.getRenameInfo?.(path, offset, ...rest);
  }

  return {
    create(info: PluginInfo): LanguageService {
      created = info;
      configure(info.config);
      const methods = (Object.keys(ANSWERED) as (keyof typeof ANSWERED)[]).map((method) => [
        method,
        (...parameters: [string, ...unknown[]]) => answer(info, method, parameters),
      ]);
      return { ...info.languageService, ...Object.fromEntries(methods), getRenameInfo: renameInfo.bind(null, info) };
    },
    onConfigurationChanged(settings: unknown): void {
      configure(settings);
      created?.project.refreshDiagnostics();
    },
  };
}
