// Completion of roots and keys, in a token, in code or in a path into a result. It offers one segment at a time.

import type { Scope } from "../../analysis/scope";
import { groupBy } from "../../collections";
import type { Root } from "../../model/dialect";
import type { Step, Template } from "../../model/document";
import { keysOfPath, segmentsOf } from "../../model/result-path";
import { type Type, typeAt, UNKNOWN } from "../../model/type";
import { briefly } from "../../model/type-text";
import type { FileInProject } from "../../project/file-in-project";
import { isSlot, readableRoots } from "../../rules/tokens";
import type { Edit } from "../../syntax/edits";
import { type Span, type StringNode, touches } from "../../syntax/node";
import { decodedIndex, escaped, sourceSpan } from "../../syntax/strings";
import { isShared, KeyFinder } from "../navigation/keys";
import type { Completion } from "./completion";
import { describeKey, describeType } from "./describe-key";
import { LOOK_AROUND, openTokenAt } from "./open-token";

type Offer = Pick<Completion, "label" | "detail" | "doc">;

/** Showing a key's type means parsing the tool that writes the key, so only the first keys get a type. */
const MOST_TYPED_KEYS = 50;

function keysOf(file: FileInProject, scope: Scope, root: Root, typed: Span): Offer[] {
  const { dialect, tool } = scope;
  const finder = new KeyFinder(file);
  const { path, tools } = file.document;
  const base = { dialect, root, key: "", owner: finder.ownerOf({ path, owner: tools.indexOf(tool) }) };
  // Where nothing lists a root's keys, those that are in use are the best guess.
  const guesses = !scope.isComplete(root) && (root.secret || root.reach === "agent");
  const wide = root.reach === "agent" && guesses ? { ...base, root: { ...root, reach: "project" as const } } : base;
  const all = isShared(root) || guesses ? finder.occurrences(wide, { anyKey: true }) : [];
  const places = groupBy(
    all.filter((each) => each.path !== path || each.start !== typed.start),
    ({ key }) => key,
  );

  return [...new Set([...scope.keys(root), ...(guesses ? places.keys() : [])])].map((key, index) => {
    const { type, doc } = describeKey(
      finder,
      { ...base, key },
      scope.namesOf(root.name, key),
      isShared(root) ? (places.get(key) ?? []) : [],
    );
    return {
      label: key,
      detail: type ?? (index < MOST_TYPED_KEYS ? briefly(scope.types.ofKey(root.name, key)) : undefined),
      doc,
    };
  });
}

const hasKeys = (file: FileInProject, scope: Scope, root: Root, typed: Span): boolean =>
  [...scope.keys(root)].length > 0 || keysOf(file, scope, root, typed).length > 0;

function offersBelow(type: Type): Offer[] {
  return [...(type.kinds.includes("array") ? ["0"] : []), ...new Set(type.fields())].map((label) => {
    const inner = type.at(label) ?? UNKNOWN;
    return { label, detail: briefly(inner), doc: describeType(inner) };
  });
}

const rootOffer = ({ name, doc }: Root) => ({ label: name, kind: "root", doc }) as const;

export function completeInToken(
  file: FileInProject,
  scope: Scope,
  { node, place }: Template,
  offset: number,
): Completion[] {
  const { roots, grammar } = scope.dialect;
  const token = openTokenAt(node.value, decodedIndex(node, offset), grammar);
  if (!token) return [];
  const editOf = (edit: Edit) => ({ span: sourceSpan(node, edit), text: edit.text });
  const asKey = (offer: Offer): Completion => ({ ...offer, kind: "key", ...editOf(token.finish(offer.label)) });
  const typed = sourceSpan(node, token.finish(""));
  const [rootName, ...keys] = token.path;

  if (token.isSlot) {
    const root = place.slots && grammar.slotRoot && rootName === undefined ? roots.get(grammar.slotRoot) : undefined;
    return (root ? keysOf(file, scope, root, typed) : []).filter(({ label }) => isSlot(scope, label)).map(asKey);
  }
  const readable = readableRoots(scope, place).flatMap((name) => roots.get(name) ?? []);
  if (rootName === undefined) {
    return readable.map((root) => {
      if (root.bare) return { ...rootOffer(root), ...editOf(token.finish(root.name)) };
      const [begun, whole] = [token.begin(root.name), token.finish(`${root.name}.«${root.secret ? "NAME" : "name"}»`)];
      // If no key is known, no second list will come to close the token, so it is closed around a blank for the key.
      const needsBlank =
        isShared(root) && begun.text.endsWith(".") && !token.hasWordAhead && !hasKeys(file, scope, root, typed);
      return {
        ...rootOffer(root),
        ...editOf(needsBlank ? whole : begun),
        hasBlanks: needsBlank,
        continues: !needsBlank,
      };
    });
  }
  const root = readable.find(({ name }) => name === rootName);
  if (!root) return [];
  const offers =
    keys.length === 0 ? keysOf(file, scope, root, typed) : offersBelow(scope.typeOf({ root: root.name, path: keys }));
  const isReadable = new RegExp(`^[${grammar.letters}]+$`);
  return offers.filter(({ label }) => isReadable.test(label)).map(asKey);
}

/** In a path into a step's result. */
export function completeInResultPath(scope: Scope, step: Step, node: StringNode, offset: number): Completion[] {
  const index = decodedIndex(node, offset);
  const segments = segmentsOf(node.value);
  const span = sourceSpan(node, segments.find((each) => touches(each, index)) ?? { start: index, end: index });
  const before = segments.filter(({ end }) => end < index).map(({ key }) => key);
  return offersBelow(typeAt(scope.types.ofResult(step), before))
    .filter(({ label }) => keysOfPath(label)[0] === label)
    .map((offer) => ({ ...offer, kind: "key", span, text: escaped(offer.label) }));
}

export function completeInCode(file: FileInProject, scope: Scope, { node }: Template, offset: number): Completion[] {
  const index = decodedIndex(node, offset);
  const before = /\w*$/.exec(node.value.slice(Math.max(0, index - LOOK_AROUND), index))?.[0].length ?? 0;
  const word = {
    start: index - before,
    end: index + (/^\w*/.exec(node.value.slice(index, index + LOOK_AROUND))?.[0].length ?? 0),
  };
  const code = scope.step?.code;
  const path = code?.pathBefore(word);
  if (!code || !path) return [];
  const span = sourceSpan(node, word);
  const roots = code.roots.flatMap((name) => scope.dialect.roots.get(name) ?? []);
  if (path.length === 0) return roots.map((root) => ({ ...rootOffer(root), span, text: root.name }));
  const root = roots.find(({ name }) => name === path[0]);
  const offered = root
    ? keysOf(file, scope, root, span).filter(({ label }) => scope.dialect.keyPattern.regex.test(label))
    : [];
  return offered.map((offer) => ({ ...offer, kind: "key", span, text: offer.label }));
}
