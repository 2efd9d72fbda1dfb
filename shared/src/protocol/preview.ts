import type { Span } from "../syntax/node";
import type { InFile, Refusal } from "./common";
export interface Row {
  readonly label: string;
  readonly pieces: readonly { readonly text: string; readonly token?: string; readonly standIn?: boolean }[];
}

export interface StepView {
  readonly path: string;
  readonly kind: string;
  readonly error?: string;
  /** Where its code threw: the line and column in the file, and the line of the code, each from 1. */
  readonly thrownAt?: { readonly line: number; readonly column: number; readonly codeLine: number };
  readonly note?: string;
  readonly rows: readonly Row[];
  /** It has a request that can be copied as curl. */
  readonly sends?: boolean;
}

export interface OutcomeView {
  /** Whether the run succeeds, and the guesses that this rests on, each as a sentence. */
  readonly verdict: string;
  readonly assumed?: string;
  /** What the person hears and the model is told, on a platform that has them. */
  readonly heard?: readonly Row[];
  readonly told?: Row["pieces"];
}

export type Icon =
  | "request"
  | "code"
  | "screen"
  | "fork"
  | "store"
  | "speech"
  | "spark"
  | "note"
  | "keypad"
  | "person"
  | "phone"
  | "stop"
  | "unknown";

/** A step, by what it does. */
export interface Caption {
  readonly icon: Icon;
  readonly title: string;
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
  readonly outcome: OutcomeView;
  readonly error?: string;
}

export interface PreviewRequests {
  "tooldef/preview": [InFile & PreviewChoice, Preview | Refusal];
  "tooldef/curl": [InFile & PreviewChoice & { readonly path: string }, string | Refusal];
}
