import type { Cases } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, shoot }: Screen): Cases {
  const { keyboard } = page;
  const panel = window.webview;
  const shows = (text: string) => panel.getByText(text).first().waitFor({ timeout: 8000 });

  return {
    async "code runs in the panel, on the values that are typed"() {
      await window.open("split-bill.tool.json");
      await page.locator(".codelens-decoration a", { hasText: "Preview" }).click();
      await panel.getByRole("textbox", { name: "args.total" }).fill("90");
      await panel.getByRole("textbox", { name: "args.guests" }).fill("4");
      await shows("That is 22.50 euros each.");
      await shoot("code that ran");
    },

    // The operation's timeout is 10 s, which is longer than `shows` waits.
    async "the next keystroke ends a loop"() {
      await window.command("View: Focus First Editor Group");
      await window.open("split-bill.tool.json", 16, 69);
      await keyboard.insertText("console.log('was ' + 'logged');");
      await shows("was logged");
      await keyboard.insertText("while (input);");
      await page.waitForTimeout(1000);
      await keyboard.press("ArrowLeft");
      await keyboard.insertText(" throw new Error('loop' + ' ended')");
      await shows("loop ended");
      await window.command("File: Revert File");
    },
  };
}
