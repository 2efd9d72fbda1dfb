// What a file must pass before it leaves this machine: `check`, and its scenarios.
import { entry, type Finding, lower, newFileText } from "#core";
import { locate } from "../findings";
import type { Target } from "../target";
import { type FileReport, tally, testFile } from "../test";
import type { Item } from "./item";
import type { Survey } from "./survey";
import type { Remote } from "./talqing";

type IsAllowed = (error: Finding) => boolean;

const isUnknownField = ({ rule }: Finding) => rule.code === "unknown-field";

export class Gate {
  private readonly verdicts = new Map<Target, Promise<string | undefined>>();
  private readonly drafts = new Map<Target, Remote[]>();

  constructor(private readonly survey: Survey) {
    for (const { local, remote } of survey.items) if (remote) entry(this.drafts, local.file, () => []).push(remote);
  }

  /** Why an item may not be saved or published, as a clause. The details have then been shown. */
  async obstacle({ local, remote, content }: Item): Promise<string | undefined> {
    const { file, resource } = local;
    return (await entry(this.verdicts, file, () => this.judge(file))) ?? resource.refusal(content, remote?.content);
  }

  private async judge(file: Target): Promise<string | undefined> {
    const { project } = file;
    // As in `check`, a mistake in the settings bears on every file that they govern.
    const [settings] = project.has(project.settingsPath) ? this.survey.checkout.include([project.settingsPath]) : [];
    if (settings && (await entry(this.verdicts, settings, async () => this.check(settings, () => false))))
      return `${settings.name} does not pass \`check\``;
    const isAllowed = this.allowanceFor(file);
    return this.check(file, isAllowed) ?? this.test(file, isAllowed);
  }

  /** If the draft has an unknown field too, a newer Talqing knows that field, and it is no mistake. */
  private allowanceFor(file: Target): IsAllowed {
    const drafts = file.errors.length > 0 ? (this.drafts.get(file) ?? []) : [];
    const ofDrafts = drafts.flatMap((draft) => lower(file.path, newFileText(draft.resource, draft)).findings);
    const allowed = new Set(ofDrafts.filter(isUnknownField).map(({ message }) => message));
    return (error) => isUnknownField(error) && allowed.has(error.message);
  }

  private check(file: Target, isAllowed: IsAllowed): string | undefined {
    const { job, report } = this.survey.session;
    const errors = file.errors.filter((error) => !isAllowed(error));
    if (errors.length === 0) return undefined;
    report.show({ findings: locate(job, file, errors) });
    return "it does not pass `check`";
  }

  private async test(file: Target, isAllowed: IsAllowed): Promise<string | undefined> {
    const { session, checkout } = this.survey;
    const tests: FileReport[] = [];
    for (const path of checkout.targets.scenarioPathsOf(file)) {
      const scenarios = checkout.targets.add(path);
      if (!scenarios) return "its scenarios cannot be read";
      tests.push((await testFile(session.job, scenarios, isAllowed)).report);
    }
    if (tally(tests).failed === 0) return undefined;
    session.report.show({ tests });
    return "it does not pass its scenarios";
  }
}
