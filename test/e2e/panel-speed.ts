// For the benchmark: how long after a key is pressed the preview panel shows it.
import { startWorkbench } from "./code-server";
import { Window } from "./window";

type Stamped = typeof globalThis & { stamp?: number };

/** Types at a line and column of a file, whose text there must show in the panel. Returns each keystroke's milliseconds. */
export async function timePanel(
  vsix: string,
  folder: string,
  file: string,
  line: number,
  column: number,
): Promise<number[]> {
  const { page, visit, close } = await startWorkbench(vsix);
  try {
    await visit(folder);
    const window = new Window(page);
    await window.open(file, line, column);
    await window.command("tooldef: Preview Tool");
    const steps = window.webview.locator(".outcome");
    await steps.locator("dd").first().waitFor();
    await page.evaluate(() =>
      addEventListener("keydown", () => Object.assign(globalThis, { stamp: Date.now() }), true),
    );
    await steps.evaluate((list) =>
      new MutationObserver(() => Object.assign(globalThis, { stamp: Date.now() })).observe(list, {
        childList: true,
        subtree: true,
      }),
    );
    // Start-up work must be over, or it is what gets timed.
    await page.waitForTimeout(5000);

    const samples: number[] = [];
    for (let stroke = 0; stroke < 21; stroke++) {
      await page.keyboard.press("x");
      await page.waitForTimeout(1000);
      const stamp = () => (globalThis as Stamped).stamp ?? Number.NaN;
      const delay = (await steps.evaluate(stamp)) - (await page.evaluate(stamp));
      if (!(delay > 0)) throw new Error("the panel did not follow a keystroke");
      samples.push(delay);
    }
    return samples;
  } finally {
    await close();
  }
}
