// What a file must pass before it leaves this machine: `check`, and its scenarios.
import { type ErrorFilter, entry, type Finding, hasConflictMarkers, lower, newFileText } from "#core";
import { locate } from "../../findings";
import type { Target } from "../../target";
import { type FileReport, tally, testFile } from "../../test";
import type { Remote } from "../api/talqing";
import type { Item } from "../survey/item";
import type { Survey } from "../survey/survey";

const isUnknownField = ({ rule }: Finding) => rule.code === "unknown-field";

export class Preflight {
  private readonly verdicts = new Map<Target, Promise<string | undefined>>();
  private readonly drafts = new Map<Target, Remote[]>();

  constructor(private readonly survey: Survey) {
    for (const { local, remote } of survey.items) if (remote) entry(this.drafts, local.file, () => []).push(remote);
  }

  /** Why an item may not be saved or published, as a clause. Any findings or failed scenarios are shown first. */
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
    // In a prompt, the markers are valid text, so `check` would let them pass.
    const marked = file.sources.find(({ text = "" }) => hasConflictMarkers(text));
    if (marked) return `${this.survey.session.job.shownPath(marked.path)} has conflict markers`;
    const isIgnored = this.ignoredErrorsOf(file);
    return this.check(file, isIgnored) ?? this.test(file, isIgnored);
  }

  /** If the draft has an unknown field too, a newer Talqing knows that field, and it is no mistake. */
  private ignoredErrorsOf(file: Target): ErrorFilter {
    const drafts = file.errors.length > 0 ? (this.drafts.get(file) ?? []) : [];
    const ofDrafts = drafts.flatMap((draft) => lower(file.path, newFileText(draft.resource, draft)).findings);
    const allowed = new Set(ofDrafts.filter(isUnknownField).map(({ message }) => message));
    return (error) => isUnknownField(error) && allowed.has(error.message);
  }

  private check(file: Target, isIgnored: ErrorFilter): string | undefined {
    const { job, report } = this.survey.session;
    const errors = file.errors.filter((error) => !isIgnored(error));
    if (errors.length === 0) return undefined;
    report.show({ findings: locate(job, file, errors) });
    return "it does not pass `check`";
  }

  private async test(file: Target, isIgnored: ErrorFilter): Promise<string | undefined> {
    const { session, checkout } = this.survey;
    const tests: FileReport[] = [];
    for (const path of checkout.targets.scenarioPathsOf(file)) {
      const scenarios = checkout.targets.add(path);
      if (!scenarios) return "its scenarios cannot be read";
      tests.push((await testFile(session.job, scenarios, isIgnored)).report);
    }
    if (tally(tests).failed === 0) return undefined;
    session.report.show({ tests });
    return "it does not pass its scenarios";
  }
}
