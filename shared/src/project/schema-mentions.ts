// Every place where a JSON Schema names one of its top-level properties.
import { nameIn } from "../lowering/names";
import { ARGUMENTS } from "../model/dialect";
import type { Name } from "../model/document";
import { isPointer, pointee } from "../model/schema";
import { eachNode, field, isString, itemsOf, membersOf, type Node, type StringNode, stringField } from "../syntax/node";

const keysOf = (node: Node | undefined) => membersOf(node).map(({ key }) => key);
const under = (schema: Node, ...keywords: string[]) => keywords.flatMap((keyword) => field(schema, keyword) ?? []);

/** The schemas that apply to the same value as `start`, including `start`. */
function judgingWith(start: readonly Node[], root: Node): Set<Node> {
  const schemas = new Set(start);
  for (const schema of schemas) {
    const reference = stringField(schema, "$ref")?.value;
    const parts = [
      ...under(schema, "allOf", "anyOf", "oneOf").flatMap(itemsOf),
      ...under(schema, "if", "then", "else", "not"),
      ...under(schema, "dependentSchemas", "dependencies").flatMap(membersOf),
      reference !== undefined && isPointer(reference) ? pointee(root, reference) : undefined,
    ];
    for (const part of parts) if (part) schemas.add(part);
  }
  return schemas;
}

const valuesIn = (schema: Node) => [
  ...under(schema, "default", "const"),
  ...under(schema, "examples", "enum").flatMap(itemsOf),
];

function namesIn(schema: Node, root: Node): StringNode[] {
  const dependencies = under(schema, "dependentRequired", "dependentSchemas", "dependencies");
  return [
    ...[...under(schema, "properties", "example"), ...dependencies, ...valuesIn(schema)].flatMap(keysOf),
    ...[...under(schema, "required"), ...dependencies.flatMap(membersOf)].flatMap(itemsOf),
    ...[...judgingWith(under(schema, "propertyNames"), root)].flatMap(valuesIn),
  ].filter(isString);
}

export interface SchemaMentions {
  readonly names: readonly Name[];
  /**
   * The places where a name cannot simply be replaced, each with the reason. An entry with no `key` applies to every
   * name.
   */
  readonly obstacles: readonly { readonly node: Node; readonly key?: string; readonly reason: string }[];
}

export function schemaMentions(root: Node): SchemaMentions {
  const schemas = judgingWith([root], root);
  const spelt = new Set([...schemas].flatMap((schema) => namesIn(schema, root)));
  const names = [...spelt].map((node) => nameIn(node, ARGUMENTS, "mention"));
  const obstacles: SchemaMentions["obstacles"][number][] = [];
  const innerTargets: Node[] = [];

  eachNode(root, (schema) => {
    const reference = stringField(schema, "$ref") ?? stringField(schema, "$dynamicRef");
    if (!reference) return;
    if (!isPointer(reference.value)) {
      if (schemas.has(schema))
        obstacles.push({ node: reference, reason: "refers to a schema that cannot be followed" });
      return;
    }
    let target: Node | undefined = root;
    for (const { 0: segment, index } of reference.value.matchAll(/(?<=\/)[^/]*/g)) {
      target = target && pointee(target, `#/${segment}`);
      const key = target?.key && spelt.has(target.key) ? target.key.value : undefined;
      if (key === segment) names.push({ root: ARGUMENTS, key, role: "mention", node: reference, start: index });
      else if (key !== undefined) obstacles.push({ node: reference, key, reason: "spells it with escapes" });
    }
    if (target && !schemas.has(schema)) innerTargets.push(target);
  });

  for (const schema of judgingWith(innerTargets, root))
    for (const node of schemas.has(schema) ? namesIn(schema, root) : [])
      obstacles.push({ node, key: node.value, reason: "also gives this name to a part of another argument" });
  for (const schema of schemas) {
    const rules = [...judgingWith(under(schema, "propertyNames"), root)];
    const byForm = [
      ...keysOf(field(schema, "patternProperties")),
      ...rules.flatMap((rule) => under(rule, "pattern", "minLength", "maxLength")),
    ];
    for (const node of byForm) obstacles.push({ node, reason: "judges arguments by the form of their names" });
  }
  return { names, obstacles };
}
