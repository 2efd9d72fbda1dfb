import { platformOf } from "../../dialects";
import type { Document } from "../../model/document";
import type { FileInProject } from "../../project/file-in-project";
import type { Refusal } from "../../protocol/common";
import { fileFaultsOf } from "../../syntax/file-strings";
import { field, isContainer, isObject, type Member, type Node, stringField } from "../../syntax/node";
import { irregularitiesOf, isBroken } from "../../syntax/parse";
import { stringsIn } from "../../syntax/strings";
import { relativeTo } from "../../text/paths";
import { tick } from "../../text/words";
import { identifiedBy } from "../navigation/ids";

const INDENT = "  ";
const CHUNK_LENGTH = 64 * 1024;

/** An object or an array that has been opened. */
interface OpenContainer {
  readonly children: readonly Node[];
  readonly closer: string;
  readonly margin: string;
  next: number;
}

/** An object around the root, which stands under `name`, after a member that is moved out of it. */
interface Wrapper {
  readonly name: string;
  readonly moved: Member | undefined;
}

/** A tree's text, laid out anew. It comes in chunks, since indentation can make it a hundred times the file. */
function* chunksOf(
  root: Node,
  text: string,
  leftOut: ReadonlySet<Node | undefined>,
  ids: ReadonlyMap<Node, string>,
  wrapper?: Wrapper,
) {
  const levels: OpenContainer[] = [];
  const sourceOf = ({ start, end }: Node) => text.slice(start, end);

  function begin(node: Node, margin: string): string {
    if (!isContainer(node))
      return node.file || ids.has(node) ? JSON.stringify(ids.get(node) ?? node.value) : sourceOf(node);
    const [opener, closer] = isObject(node) ? (["{", "}"] as const) : (["[", "]"] as const);
    const children = isObject(node) ? node.children.filter((child) => !leftOut.has(child)) : node.children;
    if (children.length === 0) return opener + closer;
    levels.push({ children, closer: `\n${margin}${closer}`, margin: margin + INDENT, next: 0 });
    return opener;
  }

  const moved = wrapper?.moved ? `${sourceOf(wrapper.moved.key)}: ${sourceOf(wrapper.moved)},\n${INDENT}` : "";
  let chunk = wrapper ? `{\n${INDENT}${moved}${JSON.stringify(wrapper.name)}: ${begin(root, INDENT)}` : begin(root, "");
  for (let level = levels.at(-1); level; level = levels.at(-1)) {
    const child = level.children[level.next++];
    if (child) {
      const label = child.key ? `${sourceOf(child.key)}: ` : "";
      chunk += `${level.next > 1 ? "," : ""}\n${level.margin}${label}${begin(child, level.margin)}`;
    } else {
      chunk += level.closer;
      levels.pop();
    }
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield wrapper ? `${chunk}\n}\n` : `${chunk}\n`;
}

/** The id for each reference that is written as a name. A platform takes only ids, so a name with no id is refused. */
export function idsForNames(file: FileInProject): Map<Node, string> | Refusal {
  const ids = new Map<Node, string>();
  for (const node of stringsIn(file.document.syntax.root)) {
    const [target] = identifiedBy(file, node);
    if (!target?.isByName) continue;
    const { tools, agent } = file.documentAt(target.path) ?? {};
    const id = target.kind === "tool" ? tools?.[target.tool ?? 0]?.id : agent?.id;
    if (!id)
      return {
        refusal: `it names the ${target.kind} ${tick(target.name)}, and ${relativeTo(file.folder, target.path)} has no \`id\``,
      };
    ids.set(node, id);
  }
  return ids;
}

/**
 * The strict JSON that a platform takes. Every literal and the order of keys stay as written, but each `$file` gives
 * way to its text, and each node in `ids` to its id.
 */
export function exportText(
  { syntax, tools, agent, dialect }: Document,
  ids: ReadonlyMap<Node, string> = new Map(),
): Iterable<string> | undefined {
  const { root, text } = syntax;
  // A file with these faults is not JSON, even if the settings turn their findings off.
  if (!root || isBroken(syntax) || irregularitiesOf(syntax, "unquoted-token").length > 0) return undefined;
  if (fileFaultsOf(syntax).length > 0) return undefined;
  const leftOut = new Set([root, ...tools.map(({ node }) => node)].map((holder) => field(holder, "$schema")));
  const envelope = dialect && agent?.node === root ? platformOf(dialect).agentEnvelope : undefined;
  if (!envelope) return chunksOf(root, text, leftOut, ids);
  const moved = stringField(root, envelope.outer) && field(root, envelope.outer);
  return chunksOf(root, text, leftOut.add(moved), ids, { name: envelope.inner, moved });
}
