// What a tool must pass before it leaves this machine.

import { type ErrorFilter, entry, type Finding, lower, newFileText, type Resource } from "#core";
import { EXIT } from "../cli/command";
import { tally, testsAsText } from "../cli/output/tests";
import { findingText } from "../cli/output/text";
import { inform } from "../cli/terminal";
import { locate } from "../service/findings";
import type { Target } from "../service/target";
import type { Checkout } from "./checkout";
import type { SyncReport } from "./report";
import type { Item } from "./session";
import type { Remote } from "./talqing";

const isUnknownField = ({ rule }: Finding) => rule.code === "unknown-field";

export class Gate {
  private readonly verdicts = new Map<Target, Promise<string | undefined>>();
  /** Those of each file's tools. */
  private readonly drafts = new Map<Target, Remote[]>();

  constructor(
    private readonly tools: Resource,
    private readonly checkout: Checkout,
    private readonly report: SyncReport,
    items: readonly Item[],
  ) {
    for (const { local, remote } of items) if (remote) entry(this.drafts, local.file, () => []).push(remote);
  }

  /** Why a file may not be sent, if it may not. The details have then been shown. */
  obstacle(file: Target): Promise<string | undefined> {
    return entry(this.verdicts, file, async () => {
      const { project } = file;
      // As in `check`, a mistake in the settings bears on every file that they govern.
      const [settings] = project.has(project.settingsPath) ? this.checkout.include([project.settingsPath]) : [];
      if (settings && (await entry(this.verdicts, settings, async () => this.check(settings, () => false))))
        return `${settings.name} does not pass \`check\``;
      const isExcused = this.excuseFor(file);
      return this.check(file, isExcused) ?? this.test(file, isExcused);
    });
  }

  /** A field that a draft has too is one that a newer Talqing knows, and no mistake. */
  private excuseFor(file: Target): ErrorFilter {
    const drafts = file.errors.length > 0 ? (this.drafts.get(file) ?? []) : [];
    const ofDrafts = drafts.flatMap((draft) => lower(file.path, newFileText(this.tools, draft)).findings);
    const excused = new Set(ofDrafts.filter(isUnknownField).map(({ message }) => message));
    return (error) => isUnknownField(error) && excused.has(error.message);
  }

  private check(file: Target, isExcused: ErrorFilter): string | undefined {
    const errors = file.errors.filter((error) => !isExcused(error));
    for (const finding of locate(this.checkout.job, file, errors)) inform(findingText(finding));
    return errors.length > 0 ? "it does not pass `check`" : undefined;
  }

  private async test(file: Target, isExcused: ErrorFilter): Promise<string | undefined> {
    const reports = await this.checkout.test(file, isExcused);
    if (!reports) {
      this.report.raiseTo(EXIT.unable);
      return "its scenarios cannot be read";
    }
    if (tally(reports).failed === 0) return undefined;
    inform(testsAsText(reports));
    return "it does not pass its scenarios";
  }
}
