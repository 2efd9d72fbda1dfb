// Works a VS Code window as a person would, by keyboard and mouse. Each action waits for what it needs.
import type { FrameLocator, Locator, Page } from "playwright-core";
import { retry } from "./harness";

type Text = string | RegExp;

/** How long one attempt waits, where an action is tried again. */
export const ATTEMPT = { timeout: 4000 };

const escaped = (text: string) => text.replace(/[^\w\s]/g, "\\$&");

/** A list may be sorted again at any moment, so a click at a row's position could land on another row. */
const clickRow = (row: Locator) => row.dispatchEvent("click", { bubbles: true }, ATTEMPT);

export class Window {
  constructor(readonly page: Page) {}

  private first(selector: string, hasText: Text): Locator {
    return this.page.locator(selector, { hasText }).first();
  }

  /** A line of an editor. */
  line = (text: Text): Locator => this.first(".view-line", text);
  lens = (title: Text): Locator => this.first(".codelens-decoration a:visible", title);
  notice = (text: Text): Locator => this.first(".notification-toast", text);
  /** A row of the quick input's list. */
  choice = (text: Text): Locator => this.first(".quick-input-list .monaco-list-row", text);
  /** The suggestion that Enter would take. */
  suggestion = (label: Text): Locator => this.first(".suggest-widget.visible .monaco-list-row.focused", label);
  /** The editor of a file, once it has the focus. */
  editor = (name: string): Locator => this.page.locator(`.monaco-editor.focused[data-uri$="/${encodeURI(name)}"]`);

  /** The page in the webview that was opened last. */
  get webview(): FrameLocator {
    return this.page.locator("iframe.webview").last().contentFrame().locator("#active-frame").contentFrame();
  }

  /** Types into the quick input, and takes an entry. Just after start-up, that may not be there yet. */
  private async pick(text: string, entry: RegExp): Promise<void> {
    const { page } = this;
    await retry(async () => {
      await page.keyboard.press("Escape");
      await page.locator(".command-center-center").click(ATTEMPT);
      await page.mouse.move(0, 0);
      await page.locator(".quick-input-box input").fill(text, ATTEMPT);
      await clickRow(this.first(".quick-input-list .label-name:visible", entry));
    });
  }

  /** `title` is the command's whole title, without any dots or brackets at its end. */
  command(title: string): Promise<void> {
    return this.pick(`>${title}`, new RegExp(`^${escaped(title)}(?:…|\\.\\.\\.| \\(.*\\))?$`));
  }

  /** `name` is the file's name, without its folder. */
  async open(name: string, line = 1, column = 1): Promise<void> {
    await this.pick(`${name}:${line}:${column}`, new RegExp(`^${escaped(name)}$`));
    await this.editor(name).waitFor();
  }

  /** The quick input's field, once its title or its message has `question`. */
  input(question: string): Locator {
    const has = this.page.locator(".quick-input-title, .quick-input-message", { hasText: question });
    return this.page.locator(".quick-input-widget", { has }).locator(".quick-input-box input");
  }

  async answer(question: string, text: string): Promise<void> {
    await this.input(question).fill(text);
    await this.input(question).press("Enter");
  }

  /** Types at a person's pace, and takes the suggestion `label` once it is in focus. */
  async complete(typed: string, label: string): Promise<void> {
    await this.page.keyboard.type(typed, { delay: 150 });
    await this.suggestion(label).waitFor();
    await this.page.keyboard.press("Enter");
  }

  /** Takes a code action at the cursor. The list is made only once, so it is asked for until it has that action. */
  quickFix(title: Text): Promise<void> {
    return retry(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await clickRow(this.first(".action-widget .monaco-list-row", title));
    });
  }

  /** Runs a command until it shows `result`, for one that does nothing while VS Code or the server is not ready. */
  commandUntil(title: string, result: Locator): Promise<void> {
    return retry(async () => {
      await this.command(title);
      await result.waitFor(ATTEMPT);
    });
  }

  /** Opens the hover at the cursor. */
  hover(text: Text): Promise<void> {
    return this.commandUntil("Show or Focus Hover", this.first(".monaco-hover", text));
  }

  /** Clears the notices, and makes room for the next: VS Code pops up at most three in 800 ms. */
  async clearNotices(): Promise<void> {
    await this.command("Notifications: Clear All Notifications");
    await this.page.waitForTimeout(800);
  }

  /** Opens the Problems view, with only the problems that have `text`. */
  async filterProblems(text: string): Promise<void> {
    await this.command("View: Focus Problems");
    await this.page.getByPlaceholder(/^Filter \(e\.g\. text, \*\*/).fill(text);
  }

  private async cleanWith(command: string): Promise<void> {
    await this.command(command);
    await this.page.locator(".editor-group-container.active .tab.active.dirty").waitFor({ state: "detached" });
  }

  save = (): Promise<void> => this.cleanWith("File: Save");
  revert = (): Promise<void> => this.cleanWith("File: Revert File");

  async closeEditors(): Promise<void> {
    await this.command("View: Close All Editors");
    await this.page.locator(".tabs-container .tab").first().waitFor({ state: "detached" });
  }

  hideSideBar(): Promise<void> {
    const sideBar = this.page.locator(".part.sidebar");
    return retry(async () => {
      if (await sideBar.isVisible()) await this.command("View: Toggle Primary Side Bar Visibility");
      await sideBar.waitFor({ state: "hidden", ...ATTEMPT });
    });
  }

  async theme(name: string): Promise<void> {
    await this.command("Preferences: Color Theme");
    await this.choice("Dark Modern").waitFor();
    await this.page.keyboard.type(name);
    await this.first(".quick-input-list .monaco-list-row.focused", name).waitFor();
    await this.page.keyboard.press("Enter");
  }
}
