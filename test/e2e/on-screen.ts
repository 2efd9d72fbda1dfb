// Runs the cases of screen/, which work the window by keyboard and mouse, on the installed .vsix.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { startWorkbench, type Workbench } from "./code-server";
import { type Cases, runCases } from "./harness";
import { Window } from "./window";

export interface Screen extends Workbench {
  readonly window: Window;
  /** The copy of examples/ that the window has open. Each file of cases has its own. */
  readonly folder: string;
  /** Saves a screenshot in the folder that `SCREENSHOTS` names, if it is set. */
  shoot(name: string): Promise<void>;
}

/** Returns each area's summary line. */
export async function runOnScreen(
  vsix: string,
  areas: string[],
  folderFor: (area: string) => string,
): Promise<string[]> {
  const workbench = await startWorkbench(vsix);
  const { page, visit, close } = workbench;
  const { SCREENSHOTS } = process.env;
  async function shoot(name: string): Promise<void> {
    if (!SCREENSHOTS) return;
    mkdirSync(SCREENSHOTS, { recursive: true });
    await page.waitForTimeout(700);
    await page.screenshot({ path: join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
  }
  try {
    const summaries: string[] = [];
    for (const area of areas) {
      const screen: Screen = { ...workbench, window: new Window(page), folder: folderFor(area), shoot };
      const cases: Cases = (await import(`./screen/${area}.ts`)).casesFor(screen);
      await visit(screen.folder);
      summaries.push(await runCases(cases, (name) => shoot(`failed ${name}`)));
    }
    return summaries;
  } finally {
    await close();
  }
}
