// What the VS Code client and the server say to each other beyond plain LSP. Offsets are into a document's text.
import type { Edit } from "./syntax/edits";
import type { Span } from "./syntax/node";

export const LANGUAGE = "tool-definition";
export const SCENARIO_GLOB = "**/*.scenarios.{json,jsonc}";
export const FILE_GLOB =
  "**/{*.tool.json,*.tool.jsonc,*.agent.json,*.agent.jsonc,*.scenarios.json,*.scenarios.jsonc,tooldef.json}";

/** A cheap test that is true of every plainly named tool, so that other JSON starts no server. */
export const MAYBE_TOOL =
  /"kind"\s*:\s*"(?:http|code|frontend_rpc|if|set_variable|say|generate_reply|add_message|send_dtmf|handoff|transfer|end_call)"/;

export type { Edit, Span };

/** What the client adds to LSP's `initializationOptions`. */
export interface ClientOptions {
  /** It has the commands that code lenses run. */
  readonly commands?: boolean;
  /** The URI of a finding's explanation, with `CODE` where its code goes. */
  readonly explanations?: string;
}

export interface FileInfo {
  /** Such as "Talqing", "Scenarios" or "Settings". */
  readonly label: string;
  readonly settingsUri?: string;
  /** For JSON of another name: whether the settings include it, or else whether they should. */
  readonly standing: "included" | "overlooked" | "foreign";
}

export interface Row {
  readonly label: string;
  readonly pieces: readonly { readonly text: string; readonly token?: string; readonly standIn?: boolean }[];
}

export interface StepView {
  readonly path: string;
  readonly kind: string;
  readonly error?: string;
  readonly note?: string;
  readonly rows: readonly Row[];
  /** It has a request that can be copied as curl. */
  readonly sends?: boolean;
}

export interface ChartNode {
  readonly path: string;
  readonly kind: string;
  readonly summary: string;
  readonly state: "run" | "failed" | "not run";
  readonly faults: readonly { readonly severity: string; readonly message: string }[];
  readonly branches: readonly {
    readonly name: string;
    readonly taken: boolean;
    readonly nodes: readonly ChartNode[];
  }[];
}

/** A field of the preview's form. */
export interface Input {
  readonly name: string;
  readonly label: string;
  /** What is used while the field is blank. */
  readonly placeholder: string;
  readonly choices?: readonly string[];
}

export interface PreviewChoice {
  readonly tool?: string;
  readonly scenario?: string;
  /** By the name of an input. */
  readonly values: Readonly<Record<string, string>>;
}

export interface Preview {
  readonly dialect: string;
  readonly tools: readonly string[];
  readonly tool: string;
  readonly scenarios: readonly string[];
  readonly scenario?: string;
  readonly inputs: readonly Input[];
  readonly chart: readonly ChartNode[];
  /** Where each operation stands in the file, by its path. */
  readonly spans: Readonly<Record<string, Span>>;
  readonly steps: readonly StepView[];
  readonly error?: string;
}

export interface TestFailure {
  readonly span: Span;
  readonly message: string;
  /** For a part of `expect` that does not hold. */
  readonly path?: string;
  readonly expected?: string;
  readonly actual?: string;
}

export interface TestResult {
  readonly name: string;
  readonly failures: readonly TestFailure[];
}

/** Finds a code operation again after its file has changed. */
export interface CodeAnchor {
  readonly source: string;
  /** Where its string starts. The client moves this along with edits, and drops it when one covers it. */
  readonly offset?: number;
  /** The rest of the operation, and how many operations had this source. */
  readonly fingerprint: string;
  readonly twins: number;
  /** What the author had where the editor has the input's type. */
  readonly annotation: string;
}

export interface OpenedCode {
  readonly name: string;
  readonly text: string;
  readonly declarations: string;
  readonly anchor: CodeAnchor;
}

/** A request that could not be met, and why. */
export interface Refusal {
  readonly refusal: string;
}

export const isRefusal = (answer: unknown): answer is Refusal =>
  typeof answer === "object" && answer !== null && "refusal" in answer;

/** Edits to a file, which is created if it is not there. */
export interface FileEdits {
  readonly uri: string;
  readonly edits: readonly Edit[];
}

interface InFile {
  readonly uri: string;
}

/** Each request's parameters and answer, by its method. */
export interface Requests {
  "tooldef/fileInfo": [InFile & { readonly text?: string }, FileInfo];
  "tooldef/include": [InFile, FileEdits | Refusal];
  "tooldef/explain": [{ readonly code: string }, string | null];
  "tooldef/templates": [object, { readonly label: string; readonly doc: string; readonly snippet: string }[]];
  "tooldef/preview": [InFile & PreviewChoice, Preview | Refusal];
  "tooldef/curl": [InFile & PreviewChoice & { readonly path: string }, string | Refusal];
  "tooldef/saveScenario": [InFile & PreviewChoice & { readonly name: string }, FileEdits | Refusal];
  "tooldef/scenarios": [InFile, { readonly name: string; readonly line: number }[] | null];
  "tooldef/runScenarios": [InFile & { readonly indexes?: readonly number[] }, TestResult[]];
  "tooldef/openCode": [InFile & { readonly offset: number }, OpenedCode | Refusal];
  "tooldef/codeDeclarations": [InFile & { readonly anchor: CodeAnchor }, string | null];
  "tooldef/saveCode": [
    InFile & { readonly anchor: CodeAnchor; readonly text: string },
    { readonly edits: readonly Edit[]; readonly anchor: CodeAnchor } | Refusal,
  ];
}
