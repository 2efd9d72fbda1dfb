// QuickJS, compiled to WebAssembly, in a memory that cannot grow.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { QuickJSFFI } from "@jitl/quickjs-ng-wasmfile-release-sync/ffi";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSContext } from "quickjs-emscripten-core";
import { MEGABYTES } from "./messages";

/** Node's types do not declare `WebAssembly`. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer; grow(): number };
  compile(bytes: Uint8Array): Promise<object>;
};

const STACK_BYTES = 2_000_000;
/** The interpreter's own memory, beside the code's share. A fresh interpreter fits into it. */
const OWN_BYTES = 16 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
/** Most of the 5 MiB of stack that lie below the heap. */
const IDLE_STACK_PAGES = 72;

export interface QuickJs {
  readonly context: QuickJSContext;
  /** Copies the memory. Returns a function that restores the copy, and so undoes all that has happened since. */
  snapshot(): () => void;
}

export async function loadQuickJs(onFull: () => void): Promise<QuickJs> {
  // QuickJS's own limit does not hold. This memory has its full size from the start, so asking for more is the end.
  const pages = (MEGABYTES * 2 ** 20 + OWN_BYTES) / PAGE_BYTES;
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  wasmMemory.grow = () => {
    onFull();
    throw new RangeError("the memory is full");
  };
  const wasmModule = await WebAssembly.compile(readFileSync(join(__dirname, "quickjs.wasm")));
  const variant = {
    type: "sync" as const,
    importFFI: async () => QuickJSFFI,
    // The package's own variant imports a build of this that cannot be bundled.
    importModuleLoader: async () => require("@jitl/quickjs-ng-wasmfile-release-sync/emscripten-module"),
  };
  const context = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory, wasmModule }))).newContext();
  context.runtime.setMaxStackSize(STACK_BYTES);

  function snapshot(): () => void {
    const bytes = new Uint8Array(wasmMemory.buffer);
    const blank = Buffer.alloc(PAGE_BYTES);
    const isBlank = (page: number) => blank.equals(bytes.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES));
    const pages = Array.from({ length: OWN_BYTES / PAGE_BYTES }, (_, page) => (isBlank(page) ? "-" : "x")).join("");
    // The heap comes last, and ends in a header that is not zero. Neither what is beyond it nor the stack needs a copy.
    const end = pages.lastIndexOf("x") + 1;
    const stack = pages.slice(0, end).lastIndexOf("-".repeat(IDLE_STACK_PAGES));
    const heapStart = (stack + IDLE_STACK_PAGES) * PAGE_BYTES;
    if (stack < 0) throw new Error("QuickJS has laid its memory out in a way that is not known");
    const [data, heap] = [bytes.slice(0, stack * PAGE_BYTES), bytes.slice(heapStart, end * PAGE_BYTES)];
    return () => {
      bytes.set(data);
      bytes.set(heap, heapStart);
    };
  }
  return { context, snapshot };
}
