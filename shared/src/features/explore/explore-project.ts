// Makes calls that nobody wrote down, and gives the findings of those that go wrong.
import { FindingCollector } from "../../analysis/collector";
import { dryRun } from "../../catalog/dry-run";
import { check, RULES } from "../../catalog/rules";
import { groupBy } from "../../collections";
import { EXPLORERS } from "../../dialects/explorers";
import { CodeCache } from "../../explore/code-cache";
import type { Discovery } from "../../explore/outcome";
import { LIMITS, type RunAlone, Search, type SearchOptions, type Unexplored } from "../../explore/search";
import { kindOf } from "../../model/file-names";
import type { Finding, RuleInfo } from "../../model/finding";
import type { Fields } from "../../model/value";
import type { Project } from "../../project/project";
import type { Host } from "../../run/world";
import { isBroken } from "../../syntax/parse";

export interface ExploreOptions extends SearchOptions {
  /** Keep one from search to search, and code that has not changed is not run again. */
  readonly cache?: CodeCache;
}

export interface ExploredFinding {
  readonly path: string;
  readonly finding: Finding;
  /** It shows the fault once it is added to `scenarioFile`, which may not exist yet. */
  readonly scenario: Fields;
  readonly scenarioFile: string;
  /** The file of the agent or the tool that the scenario runs, and the tool's name unless the scenario is a call. */
  readonly subject: string;
  readonly tool?: string;
}

export interface Exploration {
  readonly findings: readonly ExploredFinding[];
  /** The files that were explored. Any earlier finding in one of them is replaced by `findings`. */
  readonly covered: readonly string[];
  readonly unexplored: readonly Unexplored[];
  readonly counts: Readonly<Search["counts"]>;
  /** Sentences on what was tried. */
  readonly remarks: readonly string[];
}

/** A file's discoveries as findings, at the levels that its project sets. One that `check` has reported is left out. */
function findingsOf(discoveries: readonly Discovery[], search: Search): ExploredFinding[] {
  const { document } = discoveries[0] as Discovery;
  const file = search.fileOf(document);
  const checked = check(file);
  const isKnown = ({ code, span }: Discovery) =>
    checked.some(
      (each) =>
        (each.severity === "error" || each.rule.code === code) &&
        each.span.start < span.end &&
        span.start < each.span.end,
    );
  const fresh = new Map(discoveries.filter((each) => !isKnown(each)).map((each) => [each.span, each]));
  const collector = new FindingCollector(file);
  const findings = collector.collect(() => {
    for (const { code, span, message, fixes } of fresh.values())
      collector.add(RULES.get(code) as RuleInfo, { span, message, fixes });
  });
  return findings.flatMap((finding) => {
    const discovery = fresh.get(finding.span);
    if (!discovery) return [];
    const { scenario, subject, tool } = discovery;
    return { path: document.path, finding, scenario, scenarioFile: search.scenarioPathOf(subject), subject, tool };
  });
}

/** The project must not change meanwhile, so give it a snapshot if it can. */
export async function exploreProject(project: Project, host: Host, options: ExploreOptions = {}): Promise<Exploration> {
  const sandbox = (options.cache ?? new CodeCache()).around(host.sandbox);
  const runAlone: RunAlone = ({ document, tool }, input, world) => dryRun(search.fileOf(document), tool, input, world);
  const search: Search = new Search(project, { ...host, sandbox }, runAlone, options);
  const paths = project.paths().filter((path) => !["scenarios", "settings"].includes(kindOf(path)));
  const documents = paths.sort().flatMap((path) => search.documentAt(path) ?? []);
  for (const document of documents.filter((each) => isBroken(each.syntax) && search.isInFocus(each))) {
    search.noteUnexplored(document.path, "The file has a syntax error, which `tooldef check` shows.");
    search.covered.add(document.path);
  }
  for (const [dialect, explore] of EXPLORERS) {
    const own = documents.filter((document) => document.dialect === dialect);
    if (own.length > 0) await explore(search, own);
  }
  if (search.isIncomplete) {
    const limit = `${LIMITS.runs.toLocaleString("en")} runs or ${LIMITS.states.toLocaleString("en")} states in one kind of session`;
    search.noteUnexplored(
      undefined,
      `The search stopped at its limit of ${limit}. Longer calls were not tried, and \`never-sent\` was not looked for. Narrow it with \`start\` or \`sessions\` in \`tooldef.json\`.`,
    );
  }

  const byFile = [...groupBy(search.discoveries.values(), ({ document }) => document.path)].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  return {
    findings: byFile.flatMap(([, discoveries]) => findingsOf(discoveries, search)),
    covered: [...search.covered],
    unexplored: [...search.unexplored.values()],
    counts: search.counts,
    remarks: search.remarks,
  };
}
