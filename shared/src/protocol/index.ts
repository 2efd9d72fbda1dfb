// What the VS Code client and the server say to each other beyond plain LSP. Offsets are into a document's text.

import type { CodeRequests } from "./code";
import type { FileRequests } from "./files";
import type { ImportRequests } from "./import";
import type { MapRequests } from "./map";
import type { SendRequests } from "./send";
import type { TestingRequests } from "./testing";
import type { PreviewRequests } from "./transcript";

export { groupBy } from "../collections";
export { FILE_GLOB, JSON_GLOB, kindOf, SCENARIO_GLOB, SETTINGS_FILE, SOURCE_GLOB } from "../model/file-names";
export type { Edit } from "../syntax/edits";
export type { Span } from "../syntax/node";
export { MAX_BYTES, MAX_SIZE } from "../syntax/parse";
export { baseName } from "../text/paths";
export { counted } from "../text/words";
export * from "./code";
export * from "./common";
export * from "./files";
export * from "./import";
export type * from "./map";
export * from "./plain-text";
export * from "./preview";
export * from "./send";
export * from "./sync";
export * from "./testing";
export * from "./transcript";

export const LANGUAGE = "tool-definition";

/** What the client adds to LSP's `initializationOptions`. */
export interface ClientOptions {
  /** The client is our VS Code extension, which has the commands that code lenses run, and watches its own workspace. */
  readonly commands?: boolean;
  /** The URI of a finding's explanation, with `CODE` where its code goes. */
  readonly explanations?: string;
  /** With `false`, the server does not explore. A change of the setting `tooldef.explore` overrides this. */
  readonly explore?: boolean;
}

/** Each request's parameters and answer, by its method. */
export interface Requests
  extends FileRequests,
    MapRequests,
    PreviewRequests,
    TestingRequests,
    CodeRequests,
    ImportRequests,
    SendRequests {}
