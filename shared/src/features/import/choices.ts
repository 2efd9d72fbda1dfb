// The user's choices on arguments, applied to each tool in turn.
import { type ArgumentChoices, comparable, fillText, placeholdersOf, withChoices } from "../../import/arguments";
import { type ImportedRequest, isArgument, refuse } from "../../import/request";
import type { Writer } from "../../import/writer";
import type { ImportChoices } from "../../protocol";
import { nearest } from "../../text/spelling";
import { didYouMean, sentences, tick } from "../../text/words";

export class Choices {
  private readonly entries;
  private readonly used = new Set<unknown>();
  private readonly offered = new Set<string>();

  constructor(
    private readonly given: ImportChoices,
    { roots }: Writer,
  ) {
    const entries = (given.withheld ?? []).map(({ tool, name, fill }) => {
      const value = fill === undefined ? undefined : fillText(name, fill, roots);
      return [`${tool ?? ""} ${comparable(name)}`, { name, value }] as const;
    });
    this.entries = new Map(entries);
  }

  applyTo(tool: string, request: ImportedRequest): ImportedRequest {
    const { requiredOnly = false } = this.given;
    if (this.entries.size === 0 && !requiredOnly) return request;
    for (const { name } of placeholdersOf(request).filter(isArgument)) this.offered.add(name);
    const entryFor = (name: string) => {
      const found = this.entries.get(`${tool} ${comparable(name)}`) ?? this.entries.get(` ${comparable(name)}`);
      this.used.add(found);
      return found;
    };
    const choices: ArgumentChoices = {
      requiredOnly,
      fillFor: (name) => entryFor(name)?.value,
      isLeftOut: (name) => requiredOnly || entryFor(name) !== undefined,
    };
    return withChoices(request, choices);
  }

  /** Refuses a name to fill that no tool has. A misspelling would otherwise leave the argument with the model. */
  refuseUnused(): void {
    const name = [...this.entries.values()].find((each) => !this.used.has(each))?.name;
    if (name === undefined) return;
    const suggestion = didYouMean(nearest(name, [...this.offered]));
    refuse(sentences(`no request has a parameter ${tick(name)} to fill${suggestion && "."}`, suggestion));
  }
}
