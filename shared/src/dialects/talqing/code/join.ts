// Talqing takes one module, so code that imports other files is joined: each imported file is put above its importer,
// without its `import` statements and `export` words. A bundler would rename things, which would hide secrets from
// Talqing's search and make the dashboard's copy unreadable. Here nothing is renamed, and a clash of names is an error.
import { applyEdits, replace } from "../../../syntax/edits";
import type { Span } from "../../../syntax/node";
import { MAX_CODE_LENGTH } from "../../../syntax/parse";
import {
  bodyOf,
  type Compose,
  type FileFault,
  type FileText,
  type OpenSource,
  plainTextOf,
  TextBuilder,
} from "../../../syntax/sources";
import { pathFrom, referenceFrom } from "../../../text/paths";
import { tick } from "../../../text/words";
import { type Import, type Statements, statementsOfEntry, statementsOfHelper } from "./import-statements";
import { clashesIn, type Section } from "./name-clashes";

const MOST_FILES = 500;

/** Text that would be read as going on from the statement before it, if that has no semicolon. */
const GOES_ON = /(?:\s|\/\/.*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:[([`+<-]|\/(?![/*]))/y;
/** The rest of a line that was cut, and the empty lines after it. */
const EMPTY_LINES = /(?:[ \t]*(?:\r\n?|\n))*/y;

interface File extends OpenSource {
  readonly statements: Statements;
  /** The file that each of its imports leads to. */
  readonly targets: Map<Import, File>;
}

/** Where a name is declared, and what it is called there. */
interface Declared {
  readonly file: File;
  readonly name: string;
}

/** The files that an import may mean, as TypeScript finds them. */
const candidatesFor = (path: string): string[] =>
  /\.[tj]s$/.test(path) ? [path.replace(/js$/, "ts")] : [`${path}.ts`, `${path}/index.ts`];

/** Follows an exported name through any re-exports. */
function exportOf(file: File, exported: string): Declared | undefined {
  const local = file.statements.exports.get(exported);
  if (local !== undefined && file.statements.declared.has(local)) return { file, name: local };
  for (const [{ form, names }, target] of file.targets) {
    const wanted = form === "import" ? local : exported;
    const name = form === "export all" ? exported : names.find(({ alias }) => alias === wanted)?.name;
    const found = name === undefined ? undefined : exportOf(target, name);
    if (found) return found;
  }
  return local === undefined ? undefined : { file, name: local };
}

const mayExportType = ({ statements }: File) =>
  statements.imports.some(({ form, isType }) => isType && form !== "import");

function matchesAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

class Joiner {
  private readonly faults: FileFault[] = [];
  /** Each file comes after those that it imports, which is the order in which modules run. */
  private readonly ordered: File[] = [];
  private readonly files = new Map<string, File>();
  private readonly builder = new TextBuilder();
  private readonly sections: Section[] = [];
  /** The `const alias = name;` lines that have been written. */
  private readonly aliasLines = new Set<string>();

  constructor(
    private readonly entry: OpenSource,
    private readonly open: Parameters<Compose>[1],
  ) {}

  private fault(
    { offset }: OpenSource,
    span: Span,
    message: string,
    kind: FileFault["kind"] = "unjoinable",
  ): undefined {
    this.faults.push({ kind, start: offset + span.start, end: offset + span.end, message });
  }

  private visit(source: OpenSource, statements: Statements): File {
    const file: File = { ...source, statements, targets: new Map() };
    this.files.set(source.path, file);
    for (const fault of statements.faults) this.fault(file, fault, fault.message);
    for (const each of statements.imports) {
      const target = each.isType ? undefined : this.follow(file, each);
      if (target) file.targets.set(each, target);
    }
    this.ordered.push(file);
    return file;
  }

  private follow(importer: File, statement: Import): File | undefined {
    let problem: string | undefined;
    for (const path of candidatesFor(pathFrom(importer.path, statement.path))) {
      const source = this.files.get(path) ?? this.open(path);
      if ("problem" in source) {
        problem ??= source.problem;
        continue;
      }
      const known = this.files.get(source.path);
      if (known && this.ordered.includes(known)) return known;
      const obstacle = known
        ? "leads back to this file, and a circle of imports cannot be joined into one module. Move what both need into a third file, or write `import type` for a type"
        : (this.files.size >= MOST_FILES || source.text.length > MAX_CODE_LENGTH) &&
          `would make the code larger than ${MOST_FILES} files or ${MAX_CODE_LENGTH} characters`;
      if (obstacle) return this.fault(importer, statement, `${tick(statement.path)} ${obstacle}.`);
      return this.visit(source, statementsOfHelper(source.text));
    }
    const advice = /\.(?![tj]s$)\w+$/.test(statement.path) ? " Only a `.ts` file can be imported." : "";
    return this.fault(
      importer,
      statement,
      `${tick(statement.path)} cannot be imported: ${problem}.${advice}`,
      "missing",
    );
  }

  /** Checks a file's imported names, and returns those that it uses under another name than they were declared with. */
  private aliasesOf(file: File): Section["aliases"] {
    return [...file.targets].flatMap(([{ form, path, names }, target]) =>
      names.flatMap(({ name, alias, isType, start, end }) => {
        const found = exportOf(target, name);
        if (!found && !isType && !mayExportType(target))
          this.fault(file, { start, end }, `${tick(path)} exports no ${tick(name)}.`);
        const isValue = form === "import" && !isType && found?.file.statements.declared.get(found.name) === false;
        const span = { start: file.offset + start, end: file.offset + end };
        return found && isValue && found.name !== alias ? { alias, name: found.name, span } : [];
      }),
    );
  }

  private write(file: File): void {
    const { builder } = this;
    const { text, statements } = file;
    const start = builder.value.length;
    // A file that only passes exports on has nothing to add.
    const isEmpty =
      file.path !== this.entry.path &&
      !applyEdits(
        text,
        statements.cuts.map((cut) => replace(cut, "")),
      ).trim();
    const aliases = this.aliasesOf(file);
    if (isEmpty) return;
    const label = referenceFrom(this.entry.path, file.path).replace(/^\.\//, "");
    // Talqing searches comments for secrets too, and would take `secrets.ts` for one.
    if (this.ordered.length > 1) builder.add(`// ${label.replace(/(?<=secrets\s*)[.[]|[\r\n\u2028\u2029]/g, "_")}\n`);
    for (const line of aliases.map(({ alias, name }) => `const ${alias} = ${name};\n`))
      if (!this.aliasLines.has(line) && this.aliasLines.add(line)) builder.add(line);

    const body = bodyOf(file);
    let from = body.start;
    for (const cut of [...statements.cuts, { start: body.end, end: body.end }]) {
      if (cut.start > from && builder.value && matchesAt(GOES_ON, text, from)) builder.add(";");
      if (cut.start > from || cut.start === body.end)
        builder.copy(file, { start: Math.min(from, cut.start), end: cut.start });
      const startsLine = cut.start === body.start || /[\r\n]/.test(text.charAt(cut.start - 1));
      from = cut.end + (startsLine ? (matchesAt(EMPTY_LINES, text, cut.end)?.length ?? 0) : 0);
    }
    if (file.path !== this.entry.path) builder.add(builder.value.endsWith("\n") ? "\n" : "\n\n");
    const imported = new Set(
      statements.imports.flatMap(({ form, names }) => (form === "import" ? names.map(({ alias }) => alias) : [])),
    );
    this.sections.push({ start, label, imported, aliases, declared: statements.declared });
  }

  join(statements: Statements): FileText {
    this.visit(this.entry, statements);
    if (this.faults.length === 0) for (const file of this.ordered) this.write(file);
    const imports = this.ordered.flatMap(({ offset, statements }) =>
      statements.imports.map(({ start, end }) => ({ start: offset + start + 1, end: offset + end - 1 })),
    );
    if (this.faults.length > 0) return { ...plainTextOf(this.entry, this.faults), imports };
    const joined = { ...this.builder.finish(), imports };
    return { ...joined, faults: joined.value.length > MAX_CODE_LENGTH ? [] : clashesIn(joined, this.sections) };
  }
}

export const joinImports: Compose = (entry, open) => {
  const statements = entry.text.length > MAX_CODE_LENGTH ? undefined : statementsOfEntry(entry.text);
  return statements ? new Joiner(entry, open).join(statements) : plainTextOf(entry);
};
