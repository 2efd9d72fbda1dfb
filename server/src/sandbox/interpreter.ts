// Runs a job's code in QuickJS, which is compiled to WebAssembly. The code gets a fresh world, with one way
// out: a function that takes text and gives text, and that only the scripts in guest/ hold.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { QuickJSFFI } from "@jitl/quickjs-ng-wasmfile-release-sync/ffi";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSWASMModule, Scope } from "quickjs-emscripten-core";
import type { CodeJob, Ending, Fetched, FetchRequest } from "#core";
import { endingOf, SOURCE_FILE, type Thrown } from "./errors";
import type { Call, Setting } from "./guest/host";
import { installIntl } from "./guest/intl";
import { prepare } from "./guest/prepare";
import { callIntl } from "./intl";
import { MEGABYTES, OUT_OF_MEMORY, type Report } from "./messages";
import { scriptOf } from "./typescript";

export interface Outside {
  report(report: Report): void;
  fetch(request: FetchRequest): Fetched;
}

/** Node's types leave it out. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { grow(): number };
  compile(bytes: Uint8Array): Promise<object>;
};

const STACK_BYTES = 2_000_000;
/** Pages of 64 KiB: the code's share, and 16 MB for the interpreter's own. */
const PAGES = (MEGABYTES + 16) * 16;
/** The clock stands still for so many readings, and then creeps, so that a loop which waits on it ends. */
const STILL_READINGS = 1000;

let ending: Ending | undefined;
let spent = false;

function end(how: Ending): void {
  ending ??= how;
}

async function load(): Promise<QuickJSWASMModule> {
  // QuickJS's own limit does not hold. This memory has its full size from the start, so asking for more is the end.
  const wasmMemory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
  wasmMemory.grow = () => {
    spent = true;
    end({ error: OUT_OF_MEMORY });
    throw new RangeError(OUT_OF_MEMORY);
  };
  // QuickJS takes its zone from this thread's `Date`, and its clock too.
  Date.prototype.getTimezoneOffset = () => 0;
  const wasmModule = await WebAssembly.compile(readFileSync(join(__dirname, "quickjs.wasm")));
  const variant = {
    type: "sync" as const,
    importFFI: async () => QuickJSFFI,
    // The package's own variant imports a build of this that cannot be bundled.
    importModuleLoader: async () => require("@jitl/quickjs-ng-wasmfile-release-sync/emscripten-module"),
  };
  return newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory, wasmModule }));
}

const quickJs = load();

/** What the guest may ask for. It is all text. */
function servicesFor({ report, fetch }: Outside): Record<Call, (text: string) => unknown> {
  return {
    log: (line) => report({ type: "log", line }),
    result: (result) => end({ result }),
    lacks: (lacks) => end({ lacks }),
    throw: (json) => end(endingOf(JSON.parse(json) as Thrown)),
    fetch(json) {
      const fetched = fetch(JSON.parse(json));
      if ("ending" in fetched) end(fetched.ending);
      return fetched;
    },
    intl: callIntl,
    intlSource: () => `(${installIntl})`,
  };
}

function interpret(module: QuickJSWASMModule, job: CodeJob, outside: Outside, scope: Scope): void {
  const { source, now, input, unknowns, clockKeys, globals, consoleMembers } = job;
  const script = scriptOf(source);
  const context = scope.manage(module.newContext());
  context.runtime.setMaxStackSize(STACK_BYTES);
  context.runtime.setInterruptHandler(() => ending !== undefined);

  let readings = 0;
  Date.now = () => {
    if (readings++ === 0) outside.report({ type: "clock" });
    return now + Math.max(0, readings - STILL_READINGS);
  };
  const services = servicesFor(outside);
  const host = context.newFunction("host", (call, text) => {
    const answer = ending ? undefined : services[context.getString(call) as Call](context.getString(text));
    return context.newString(JSON.stringify(answer ?? null));
  });
  const setting = context.newString(
    JSON.stringify({ input, unknowns, clockKeys, globals, consoleMembers } satisfies Setting),
  );
  const preparation = scope.manage(context.evalCode(`(${prepare})`, "sandbox", { type: "global" }).unwrap());
  const start = scope.manage(
    context.callFunction(preparation, context.undefined, scope.manage(host), scope.manage(setting)).unwrap(),
  );

  const { error } = scope.manage(context.evalCode(script, SOURCE_FILE, { type: "global" }));
  scope.manage(context.callFunction(start, context.undefined, error ? [error] : []));
  scope.manage(context.runtime.executePendingJobs());
}

export async function runCode(job: CodeJob, outside: Outside): Promise<{ answer: Ending; spent: boolean }> {
  const module = await quickJs;
  ending = undefined;
  Date.now = () => job.now;
  outside.report({ type: "started" });
  try {
    Scope.withScope((scope) => interpret(module, job, outside, scope));
  } catch (error) {
    // Anything but a fault in the source came through the interpreter, and may have left it unusable.
    if (!(error instanceof SyntaxError)) spent = true;
    end(endingOf(error as Error));
  }
  return { answer: ending ?? { error: "the code waits for a promise that nothing settles, so it times out" }, spent };
}
