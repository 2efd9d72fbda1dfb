// A file's summary is what navigation needs of the file, so that closed files need no tree.
import { type Addition, ARGUMENTS } from "../model/dialect";
import { type About, type Document, eachStep, type Name, type Read, stepsByPath, type Tool } from "../model/document";
import { keySpan, nameSpan } from "../model/spans";
import { headOf, type Span, spanOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { agentIn } from "./facts";
import { schemaMentions } from "./schema-mentions";

/** A tool, or an agent's prose. */
export interface Owner {
  readonly path: string;
  readonly index: number;
  readonly dialect: string;
  readonly role: Tool["role"];
  readonly name?: string;
  readonly id?: string;
  readonly hook?: string;
  readonly task?: number;
  readonly span: Span;
}

/** One place where a key is spelt. */
export interface Occurrence extends Span {
  readonly path: string;
  readonly root: string;
  readonly key: string;
  readonly role: Name["role"] | "read";
  /** Which of the file's tools it belongs to. In a scenario file, the `tool` of its `Name`. */
  readonly owner: number | Name["tool"];
  readonly about?: About;
  /** Where a rename must leave the key as it stands, and write the new one elsewhere. */
  readonly addition?: Addition;
}

export interface Summary {
  /** The file has a syntax error, which may hide some keys. */
  readonly isBroken: boolean;
  /** Some code in the file may read keys without naming them. */
  readonly passesOn: boolean;
  readonly owners: readonly Owner[];
  readonly occurrences: readonly Occurrence[];
}

export const ownersOf = ({ path, dialect, tools }: Document): Owner[] =>
  tools.map(({ role, name, id, hook, task, node }, index) => {
    const span = spanOf(name ?? headOf(node));
    return { path, index, dialect: dialect?.name ?? "", role, name: name?.value, id, hook, task, span };
  });

/** The places of the keys of the roots that are `wanted`: of all, or `only` of one. */
export function occurrencesIn(document: Document, wanted: (root: string) => boolean, only?: string): Occurrence[] {
  const { path, dialect, tools } = document;
  const found: Occurrence[] = [];

  function addName(name: Name, owner: Occurrence["owner"]): void {
    const { root, key, role } = name;
    if ((only ?? key) !== key || !wanted(root)) return;
    const addition = name.implied ? dialect?.spellOut?.(name) : undefined;
    const { start, end } = nameSpan(name);
    found.push({ start, end, path, root, key, role, owner, about: name.about?.(), addition });
  }

  function addRead(read: Read, owner: number): void {
    const { root, form } = read;
    const key = read.path[0];
    if (key === undefined || !read.known || (only ?? key) !== key || !wanted(root)) return;
    const { start, end } = keySpan(read);
    const addition = form === "shorthand" ? { start, end: start, before: "", after: ": " } : undefined;
    found.push({ start, end, path, root, key, role: "read", owner, about: undefined, addition });
  }

  tools.forEach(({ role, task, declared, schema, steps }, owner) => {
    if (role === "prose") for (const name of agentIn(document, task)?.names ?? []) addName(name, owner);
    for (const { names } of declared.values()) for (const name of [...names.values()].flat()) addName(name, owner);
    for (const name of schema && wanted(ARGUMENTS) ? schemaMentions(schema.root).names : []) addName(name, owner);
    eachStep(steps, ({ templates, writes }) => {
      for (const { reads } of templates) for (const read of reads) addRead(read, owner);
      for (const write of writes) addName(write, owner);
    });
  });
  if (!document.agent) for (const name of document.names?.() ?? []) addName(name, name.tool);
  return found;
}

const passesOn = ({ tools }: Document) =>
  tools.some((tool) => [...stepsByPath(tool).values()].some(({ code, readsAll }) => code && readsAll?.length));

/** Leaves out the keys that are local to one tool, since those are looked up in the tool's tree. */
export function summarise(document: Document): Summary {
  const { dialect } = document;
  const travels = (root: string) => !["tool", "run"].includes(dialect?.roots.get(root)?.reach ?? "");
  return {
    isBroken: isBroken(document.syntax),
    passesOn: passesOn(document),
    owners: ownersOf(document),
    occurrences: occurrencesIn(document, travels),
  };
}
