import type { Cases } from "../harness";
import type { Screen } from "../on-screen";

/** The longest that Talqing allows. */
const TIMEOUT_S = 30;

export function casesFor({ page, window, panel, read, write, openAfter, shoot }: Screen): Cases {
  const { keyboard } = page;
  const TOOL = "talqing/split-bill.tool.json";
  write(TOOL, read(TOOL).replace('"source_ts"', `"timeout": ${TIMEOUT_S}, "source_ts"`));

  return {
    async "code runs in the panel, on the values that are typed"() {
      await window.open("split-bill.tool.json");
      await window.lens("Preview").click();
      await panel.field("args.total").fill("90");
      await panel.field("args.guests").fill("4");
      await panel.shows("main", "That is 22.50 euros each.");
      await shoot("code that ran");
    },

    async "the next keystroke ends a loop"() {
      await window.command("View: Focus First Editor Group");
      await openAfter(TOOL, "handler(input) {");
      await keyboard.insertText("console.log('was ' + 'logged');");
      await panel.shows("main", "was logged");
      await keyboard.insertText("while (input);");
      await panel.find(".progress").waitFor();
      await keyboard.press("ArrowLeft");
      await keyboard.insertText(" throw new Error('loop' + ' ended')");
      await panel.find("main", "loop ended").waitFor({ timeout: (TIMEOUT_S - 5) * 1000 });
      await window.revert();
    },
  };
}
