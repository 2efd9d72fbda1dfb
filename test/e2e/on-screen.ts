// Runs the cases of screen/, which work the window by keyboard and mouse, on the installed .vsix.
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { startWorkbench, VIEWPORT, type Workbench } from "./code-server";
import { type Cases, eventually, type Files, filesIn, runCases } from "./harness";
import { Window } from "./window";

export interface Screen extends Workbench, Files {
  readonly window: Window;
  /** The copy of examples/ that the window has open. Each file of cases has its own, and may change it before it opens. */
  readonly folder: string;
  readonly panel: ReturnType<typeof panelIn>;
  /** Opens a file of the folder, with the cursor just after a text that it has on disk. */
  openAfter(path: string, text: string): Promise<void>;
  /** Writes a file and opens it, with the cursor where the text has ▮. */
  create(path: string, text: string): Promise<void>;
  /** Saves a screenshot in the folder that `SCREENSHOTS` names, if it is set. */
  shoot(name: string): Promise<void>;
}

/** The parts of the preview panel. */
function panelIn({ webview }: Window) {
  const find = (selector: string, hasText?: string | RegExp) => webview.locator(selector, { hasText }).first();
  /** A field, a list or a button that has only an icon. */
  const field = (label: string) => webview.getByLabel(label, { exact: true });
  return {
    find,
    field,
    shows: (selector: string, text: string | RegExp) => find(selector, text).waitFor(),
    holds: (label: string, value: string) => eventually(async () => (await field(label).inputValue()) === value),
    click: (name: string) => webview.getByRole("button", { name, exact: true }).click(),
    tab: (name: string) => webview.getByRole("tab", { name }).click(),
    /** Waits until a pane needs no scrolling sideways. */
    fits: (selector: string) =>
      eventually(() => find(selector).evaluate((pane) => pane.scrollWidth <= pane.clientWidth)),
  };
}

function screenOf(workbench: Workbench, folder: string): Screen {
  const { page } = workbench;
  const window = new Window(page);
  const files = filesIn(folder);

  function openAt(path: string, offset: number): Promise<void> {
    const lines = files.read(path).slice(0, offset).split("\n");
    return window.open(basename(path), lines.length, (lines.at(-1) as string).length + 1);
  }

  return {
    ...workbench,
    ...files,
    window,
    folder,
    panel: panelIn(window),
    openAfter: (path, text) => openAt(path, files.read(path).indexOf(text) + text.length),
    create(path, text) {
      files.write(path, text.replace("▮", ""));
      return openAt(path, Math.max(text.indexOf("▮"), 0));
    },
    async shoot(name) {
      const { SCREENSHOTS } = process.env;
      if (!SCREENSHOTS) return;
      mkdirSync(SCREENSHOTS, { recursive: true });
      // Animations must be over.
      await page.waitForTimeout(700);
      await page.screenshot({ path: join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
    },
  };
}

/** Returns each area's summary line. */
export async function runOnScreen(
  vsix: string,
  areas: string[],
  folderFor: (area: string) => string,
): Promise<string[]> {
  const workbench = await startWorkbench(vsix);
  try {
    const summaries: string[] = [];
    for (const area of areas) {
      const screen = screenOf(workbench, folderFor(area));
      const cases: Cases = await (await import(`./screen/${area}.ts`)).casesFor(screen);
      await screen.page.setViewportSize(VIEWPORT);
      await screen.visit(screen.folder);
      summaries.push(await runCases(cases, (name) => screen.shoot(`failed ${name}`)));
    }
    return summaries;
  } finally {
    await workbench.close();
  }
}
