// Joined files share one scope. This finds each name that would then mean something else than it does in its own file.
import type { Span } from "../../../syntax/node";
import { type FileFault, type FileText, spanInSource } from "../../../syntax/sources";
import { tick } from "../../../text/words";
import { moduleOf, type TopLevelName } from "./module";

/** The part of the joined text that comes from one file. */
export interface Section {
  readonly start: number;
  /** The file's path, as a message has it. */
  readonly label: string;
  /** The names that the file imports and, unless it is the entry, those that it declares. */
  readonly imported: ReadonlySet<string>;
  readonly declared: ReadonlyMap<string, unknown>;
  /** Each `import { name as alias }`, which becomes a constant. */
  readonly aliases: readonly { readonly name: string; readonly alias: string; readonly span: Span }[];
}

const JOINED = "Talqing gets the files joined into one module";

export function clashesIn({ value, pieces }: FileText, sections: readonly Section[]): FileFault[] {
  const sectionAt = (index: number) => sections.findLast(({ start }) => start <= index) as Section;
  const fault = (span: Span, message: string): FileFault => ({ kind: "unjoinable", ...span, message });
  const spanAt = (start: number, name: string) => spanInSource(pieces, { start, end: start + name.length });

  function redeclared(start: number, name: string, first: Section): FileFault {
    const alias = sectionAt(start).aliases.find((each) => each.alias === name);
    const message = `${tick(first.label)} also has a top-level ${tick(name)}, and ${JOINED}. Rename one of them.`;
    return fault(alias?.span ?? spanAt(start, name), message);
  }

  function misuses({ name, declarations: [first = 0, ...others], uses }: TopLevelName): FileFault[] {
    const home = sectionAt(first);
    const again = others.find((start) => sectionAt(start) !== home);
    if (again !== undefined) return [redeclared(again, name, home)];
    const changes = uses.some(({ isWrite }) => isWrite);
    return uses.flatMap(({ start, isWrite }) => {
      const section = sectionAt(start);
      if (section === home) return [];
      const span = spanAt(start, name);
      // The constant for an alias is written in no file.
      const alias = span.start === span.end ? section.aliases.find((each) => each.name === name) : undefined;
      if (alias)
        return changes ? fault(alias.span, `${tick(name)} changes, so it cannot be imported under another name.`) : [];
      if (!section.imported.has(name))
        return fault(
          span,
          `This file does not import ${tick(name)}, but ${tick(home.label)} declares that name, and ${JOINED}. Import it, or rename it there.`,
        );
      return isWrite ? fault(span, `${tick(name)} is imported, so only ${tick(home.label)} can assign to it.`) : [];
    });
  }

  const { topLevel, faults } = moduleOf(value);
  if (topLevel) return topLevel.flatMap(misuses);
  // The parser itself refuses most names that are declared twice.
  return faults.flatMap(({ start, end, message }) => {
    const name = value.slice(start, end);
    const declares = (each: Section) => each.declared.has(name) || each.aliases.some(({ alias }) => alias === name);
    const first = message.includes("already been declared") ? sections.find(declares) : undefined;
    return first && first !== sectionAt(start) ? redeclared(start, name, first) : [];
  });
}
