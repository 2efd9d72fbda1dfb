// The parts of TypeScript's API that the plugin uses. The editor supplies the library, and our own compiler has no such API.

export interface Node {
  readonly kind: number;
  readonly end: number;
  readonly text?: string;
  readonly name?: Node;
  readonly type?: Node;
  readonly initializer?: Node;
  readonly expression?: Node;
  readonly left?: Node;
  readonly right?: Node;
  readonly propertyName?: Node;
  readonly parameters?: readonly Node[];
  readonly modifiers?: readonly Node[];
  getStart(): number;
  getText(): string;
  forEachChild(visit: (child: Node) => void): void;
}

export type LanguageService = Record<string, (...parameters: unknown[]) => unknown>;

export interface TypeScript {
  readonly SyntaxKind: Record<string, number>;
  readonly ScriptTarget: { readonly Latest: number };
  readonly ScriptSnapshot: { fromString(text: string): unknown };
  readonly sys: { readFile(path: string): string | undefined; readonly useCaseSensitiveFileNames: boolean };
  createSourceFile(path: string, text: string, target: number, setParents: true): Node;
  createLanguageService(host: object): LanguageService;
  convertCompilerOptionsFromJson(options: object, folder: string): { readonly options: object };
  getDefaultLibFilePath(options: object): string;
}

export interface PluginInfo {
  readonly languageService: LanguageService;
  readonly config: unknown;
  readonly project: {
    refreshDiagnostics(): void;
    readonly projectService: {
      getScriptInfo(
        path: string,
      ): { getSnapshot(): { getText(start: number, end: number): string; getLength(): number } } | undefined;
    };
  };
}
