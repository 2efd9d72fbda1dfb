import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Cases } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, folder, shoot }: Screen): Cases {
  const { keyboard } = page;
  const panel = window.webview;
  const shows = (selector: string, text: string | RegExp) =>
    panel.locator(selector, { hasText: text }).first().waitFor();

  return {
    async "a finding shows with its fix, and its code opens its explanation"() {
      await window.open("mistakes.tool.json", 9, 60);
      await page.locator(".squiggly-error").first().waitFor();
      await window.command("Show or Focus Hover");
      await page.locator(".monaco-hover", { hasText: "is not a Talqing root" }).waitFor();
      await shoot("finding");
      await page.locator(".monaco-hover a", { hasText: "unknown-root" }).click();
      await shows("body", "none of the platform's roots");
      await shoot("explanation");
      await window.command("View: Close All Editors");
    },

    async "picking a root goes straight on to its keys"() {
      await window.open("book.tool.json", 28, 47);
      await keyboard.type("{{ar", { delay: 150 });
      await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "args" }).waitFor();
      await keyboard.press("Enter");
      await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "day" }).waitFor();
      await shoot("completion");
      await keyboard.press("Enter");
      await page.locator(".view-line", { hasText: "{{args.day}}Booked" }).waitFor();
      await window.command("File: Revert File");
      await page.locator(".tab.dirty").waitFor({ state: "detached" });
    },

    async "a plainly named tool gets an offer to include it"() {
      writeFileSync(
        join(folder, "hello.json"),
        JSON.stringify({ name: "hello", operations: [{ kind: "say", config: { text: "{{userdate.x}}" } }] }),
      );
      await window.open("hello.json");
      await page.getByRole("button", { name: "Include it" }).click();
      await page.locator("#status\\.editor\\.mode", { hasText: "Tool Definition" }).waitFor();
      assert.match(readFileSync(join(folder, "tooldef.json"), "utf8"), /"include": \["hello\.json"\]/);
    },
  };
}
