// Completion of roots and keys, in a token or in code. It offers one segment at a time.

import type { Scope } from "../../analysis/scope";
import { groupBy } from "../../collections";
import type { Root } from "../../model/dialect";
import type { Template } from "../../model/document";
import type { FileInProject } from "../../project/file-in-project";
import { isSlot, readableRoots } from "../../rules/tokens";
import type { Span } from "../../syntax/node";
import { decodedIndex, sourceSpan } from "../../syntax/strings";
import { literal } from "../../text/markdown";
import { KeyFinder } from "../navigation/keys";
import type { Completion } from "./completion";
import { describeKey, isShared } from "./describe-key";

type Offer = Pick<Completion, "label" | "detail" | "doc">;

/** No token is longer, and a search back from the cursor stays short. */
const LOOK_BACK = 400;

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

  return [...new Set([...scope.keys(root), ...(guesses ? places.keys() : [])])].map((key) => {
    const { type, doc } = describeKey(
      finder,
      { ...base, key },
      scope.namesOf(root.name, key),
      isShared(root) ? (places.get(key) ?? []) : [],
    );
    return { label: key, detail: type, doc };
  });
}

function offers(file: FileInProject, scope: Scope, root: Root, path: readonly string[], typed: Span): Offer[] {
  if (path.length === 0) return keysOf(file, scope, root, typed);
  const schema = scope.schemaOf({ root: root.name, path });
  return [...(schema?.is("array") ? ["0"] : (schema?.propertyNames() ?? []))].map((label) => {
    const { type, description = "" } = schema?.child(label)?.about("") ?? {};
    return { label, detail: type, doc: literal(description) };
  });
}

const rootOffer = (root: Root, span: Span, text: string): Completion => ({
  label: root.name,
  kind: "root",
  doc: root.doc,
  span,
  text,
  continues: !root.bare,
});

export function completeInToken(
  file: FileInProject,
  scope: Scope,
  { node, place }: Template,
  offset: number,
): Completion[] {
  const { roots, grammar } = scope.dialect;
  const index = decodedIndex(node, offset);
  const opened = new RegExp(`(\\{\\{${grammar.spaces ? " *" : ""}|\\{)([.${grammar.letters}]*)$`).exec(
    node.value.slice(Math.max(0, index - LOOK_BACK), index),
  );
  const [, opening = "", dotted = ""] = opened ?? [];
  if (!opened || (opening === "{" && (!place.slots || dotted.includes(".")))) return [];
  const path = dotted.split(".");
  const typed = path.pop() ?? "";

  // Letters after the cursor are the rest of this segment only if the token goes on after them.
  const [, rest = "", sequel = ""] =
    new RegExp(`^([${grammar.letters}]*)(\\.(?=[${grammar.letters}]|\\})| *\\}\\}?)`).exec(
      node.value.slice(index, index + LOOK_BACK),
    ) ?? [];
  const span = sourceSpan(node, { start: index - typed.length, end: index + rest.length });
  const wanted = opening.trim().length;
  const closing =
    sequel === "."
      ? ""
      : (sequel ? "" : opening.slice(wanted)) + "}".repeat(Math.max(0, wanted - sequel.trim().length));
  const asKey = (offer: Offer): Completion => ({ ...offer, kind: "key", span, text: offer.label + closing });

  if (opening === "{") {
    const root = roots.get(grammar.slotRoot ?? "");
    return root
      ? keysOf(file, scope, root, span)
          .filter(({ label }) => isSlot(scope, label))
          .map(asKey)
      : [];
  }
  const readable = readableRoots(scope, place).flatMap((name) => roots.get(name) ?? []);
  const [rootName, ...keys] = path;
  if (rootName === undefined)
    return readable.map((root) => rootOffer(root, span, root.name + (root.bare ? closing : sequel === "." ? "" : ".")));
  const root = readable.find(({ name }) => name === rootName);
  const isReadable = new RegExp(`^[${grammar.letters}]+$`);
  return root
    ? offers(file, scope, root, keys, span)
        .filter(({ label }) => isReadable.test(label))
        .map(asKey)
    : [];
}

export function completeInCode(file: FileInProject, scope: Scope, { node }: Template, offset: number): Completion[] {
  const index = decodedIndex(node, offset);
  const before = /\w*$/.exec(node.value.slice(Math.max(0, index - LOOK_BACK), index))?.[0].length ?? 0;
  const word = {
    start: index - before,
    end: index + (/^\w*/.exec(node.value.slice(index, index + LOOK_BACK))?.[0].length ?? 0),
  };
  const code = scope.step?.code;
  const path = code?.pathBefore(word);
  if (!code || !path) return [];
  const span = sourceSpan(node, word);
  const roots = code.roots.flatMap((name) => scope.dialect.roots.get(name) ?? []);
  if (path.length === 0) return roots.map((root) => ({ ...rootOffer(root, span, root.name), continues: false }));
  const root = roots.find(({ name }) => name === path[0]);
  const offered = root
    ? keysOf(file, scope, root, span).filter(({ label }) => scope.dialect.keyPattern.regex.test(label))
    : [];
  return offered.map((offer) => ({ ...offer, kind: "key", span, text: offer.label }));
}
