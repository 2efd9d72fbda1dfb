// Works a VS Code window as a person would, by keyboard and mouse.
import type { FrameLocator, Page } from "playwright-core";
import { eventually } from "./harness";

export class Window {
  constructor(readonly page: Page) {}

  /** Types into the quick input, and takes the entry called `entry`. Just after start-up, it may not be there yet. */
  private async pick(text: string, entry: string | RegExp): Promise<void> {
    const { page } = this;
    await eventually(async () => {
      await page.keyboard.press("Escape");
      await page.locator(".command-center-center").click({ timeout: 2000 });
      await page.locator(".quick-input-box input").fill(text, { timeout: 2000 });
      const row = page.locator(".quick-input-list .label-name", { hasText: entry }).first();
      await row.waitFor({ timeout: 3000 });
      // Files are searched for after a pause, and then the rows move.
      if (entry instanceof RegExp) await page.waitForTimeout(600);
      await row.click({ timeout: 3000 });
      return true;
    }, 60_000);
    await page.mouse.move(0, 0);
  }

  command(title: string): Promise<void> {
    return this.pick(`>${title}`, title);
  }

  async open(name: string, line = 1, column = 1): Promise<void> {
    const wholeName = new RegExp(`^${name.replaceAll(".", "\\.")}$`);
    // The list is sorted again as results come in, so a click can land on another file.
    await eventually(async () => {
      await this.pick(`${name}:${line}:${column}`, wholeName);
      await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor({ timeout: 8000 });
      return true;
    }, 30_000);
  }

  /** Fills in the input box that shows `question`, and accepts it. */
  async answer(question: string, text: string): Promise<void> {
    const input = this.page.locator(".quick-input-widget", { hasText: question }).locator(".quick-input-box input");
    await input.fill(text);
    await input.press("Enter");
  }

  async hideSideBar(): Promise<void> {
    const sideBar = this.page.locator(".part.sidebar");
    await eventually(async () => {
      if (await sideBar.isVisible()) await this.command("View: Toggle Primary Side Bar Visibility");
      await sideBar.waitFor({ state: "hidden", timeout: 3000 });
      return true;
    }, 90_000);
  }

  async theme(name: string): Promise<void> {
    await this.command("Preferences: Color Theme");
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: "Dark Modern" }).first().waitFor();
    await this.page.keyboard.type(name);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: name }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  /** The page in the webview that was opened last. */
  get webview(): FrameLocator {
    return this.page.locator("iframe.webview").last().contentFrame().locator("#active-frame").contentFrame();
  }
}
