// The writers are kept out of the list of platforms, so that only an import loads them.
import type { Writer } from "../import/writer";
import { SHUKAI_WRITER } from "./shukai/import/writer";
import { TALQING_WRITER } from "./talqing/import/writer";

/** The first writer is the default. */
export const WRITERS: readonly [Writer, ...Writer[]] = [TALQING_WRITER, SHUKAI_WRITER];
