import type { Node, VariableDeclarator } from "@babel/types";

function namesIn(pattern: Node | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    case "TSParameterProperty":
      return namesIn(pattern.parameter);
    case "ObjectProperty":
      return namesIn(pattern.value);
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "VariableDeclaration":
      return pattern.declarations.flatMap(({ id }) => namesIn(id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return namesIn(pattern.id);
    default:
      return [];
  }
}

/** The parts of a node that can declare variables for what is inside it. */
function declaringParts(node: Node): (Node | null | undefined)[] {
  switch (node.type) {
    case "BlockStatement":
      return node.body;
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent);
    case "CatchClause":
      return [node.param];
    case "ForStatement":
      return [node.init?.type === "VariableDeclaration" ? node.init : undefined];
    case "ForInStatement":
    case "ForOfStatement":
      return [node.left.type === "VariableDeclaration" ? node.left : undefined];
    case "FunctionExpression":
      return [node.id, ...node.params];
    default:
      return "params" in node && Array.isArray(node.params) ? node.params : [];
  }
}

/** The variables that a function, block, loop or `catch` declares, and the declarators of its constants. */
export function declaredIn(node: Node): { names: string[]; declarators: VariableDeclarator[] } {
  const parts = declaringParts(node);
  return {
    names: parts.flatMap(namesIn),
    // A variable that can be assigned again may stop being the input, so only constants are followed.
    declarators: parts.flatMap((part) =>
      part?.type === "VariableDeclaration" && part.kind === "const" ? part.declarations : [],
    ),
  };
}
