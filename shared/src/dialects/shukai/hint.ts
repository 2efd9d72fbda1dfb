import { field, itemsOf, type Node, textOf } from "../../syntax/node";
import { LETTERS, TRIGGERS } from "./roots";

export const PLACEHOLDER = `\\{\\{(?:(?:secret|screen|handoff)\\.[${LETTERS}]+|user)\\}\\}`;
const OWN_WORDS = new RegExp(`${PLACEHOLDER}|^(?:${Object.keys(TRIGGERS).join("|")})$`);
const LOCATIONS = ["path", "query", "body"];

export const SHUKAI_HINT = new RegExp(
  `${PLACEHOLDER}|"(?:${Object.keys(TRIGGERS).join("|")})"|"location"\\s*:\\s*"(?:${LOCATIONS.join("|")})"`,
);

const hasOwnWords = (node: Node): boolean =>
  (typeof node.value === "string" && OWN_WORDS.test(node.value)) || node.children.some(hasOwnWords);

/** Much JSON has a `url`. A tool also has a placeholder, a trigger or a parameter. */
export const isUnmistakable = (root: Node): boolean =>
  textOf(root, "url") !== undefined &&
  (hasOwnWords(root) ||
    itemsOf(field(root, "parameters")).some((each) => LOCATIONS.some((name) => name === textOf(each, "location"))));
