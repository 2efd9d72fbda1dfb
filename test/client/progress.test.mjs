import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { showingProgress } from "../../client/src/progress";

const vscode = vi.hoisted(() => ({ ProgressLocation: { Notification: "notice", Window: "status bar" }, window: {} }));
vi.mock("vscode", async () => {
  const { CancellationTokenSource } = await import("vscode-languageserver/node");
  return Object.assign(vscode, { CancellationTokenSource });
});

let shown;
beforeEach(() => {
  vi.useFakeTimers();
  shown = [];
  vscode.window.withProgress = ({ location }, work) => {
    const view = { location, messages: [], cancellation: new vscode.CancellationTokenSource(), isOpen: true };
    shown.push(view);
    const progress = { report: ({ message }) => view.messages.push(message) };
    return work(progress, view.cancellation.token).finally(() => (view.isOpen = false));
  };
});
afterEach(() => vi.useRealTimers());

const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

test("a quick job shows only in the status bar, so that the notice of its result can pop up", async () => {
  const result = showingProgress("Pushing", () => after(900).then(() => "saved"));
  await vi.runAllTimersAsync();
  expect(await result).toBe("saved");
  expect(shown).toMatchObject([{ location: "status bar", isOpen: false }]);
});

test("a slow job gets a notice that starts at its latest message, and that cancels the job", async () => {
  const result = showingProgress("Pushing", async (cancellation, report) => {
    for (const step of ["one", "two", "three"]) {
      report(step);
      await after(600);
    }
    await new Promise((resolve) => cancellation.onCancellationRequested(resolve));
    throw new Error("cancelled");
  });
  await vi.runAllTimersAsync();
  const [, notice] = shown;
  expect(notice).toMatchObject({ location: "notice", messages: ["two", "three"], isOpen: true });
  notice.cancellation.cancel();
  await expect(result).rejects.toThrow("cancelled");
  await vi.runAllTimersAsync();
  expect(shown.map(({ isOpen }) => isOpen)).toEqual([false, false]);
});
