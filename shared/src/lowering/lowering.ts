import { compact, EMPTY } from "../collections";
import type { Place, Root } from "../model/dialect";
import type { Read, Template } from "../model/document";
import { type Finding, findingOf, MAX_FINDINGS, type Problem, type RuleInfo } from "../model/finding";
import { concrete, type ObjectShape, type Shape } from "../model/shape";
import { readSpan } from "../model/spans";
import { field, isString, membersOf, type Node, type StringNode } from "../syntax/node";
import type { FileText } from "../syntax/sources";
import { isToken, type NearMiss } from "../syntax/tokens";
import { missingFile } from "./file-references";
import type { Format } from "./format";
import { literalPlace } from "./http";
import { invalidValue, missingField, missingFieldIn, misspeltFields, unknownField, unknownFieldIn } from "./structure";
import { valueFault } from "./values";

const KEY = literalPlace("a key");

export function readOf(
  template: Template,
  { form, root, path, start, end, keyStart }: Omit<Read, "template" | "known" | "assigned">,
  known: Root | undefined,
  assigned = false,
): Read {
  // The dialect's own string for the root's name compares faster than a fresh copy.
  return { template, form, root: known?.name ?? root, known, path, start, end, keyStart, assigned };
}

export const emptyTemplate = (node: StringNode, place: Place): Template => ({
  node,
  place,
  reads: EMPTY,
  inert: EMPTY,
  misses: EMPTY,
});

/** The helper with which a format lowers a file. It checks values against their shapes, and collects the findings. */
export class Lowering {
  readonly findings: Finding[] = [];
  private reported = 0;

  constructor(readonly format: Format) {}

  report(rule: RuleInfo, problem: Problem): void {
    if (this.reported++ <= MAX_FINDINGS) this.findings.push(findingOf(rule, problem));
  }

  /** Reports a fault for which the platform turns the whole file down. */
  refuse(rule: RuleInfo, problem: Problem): void {
    const refusal = problem.severity ? undefined : this.format.refusal;
    this.report(rule, refusal ? { ...problem, message: `${problem.message} ${refusal}` } : problem);
  }

  /**
   * Lowers a subtree once, and caches the result until an edit touches the subtree. A result with findings is not
   * cached.
   */
  reuse<T>(node: Node, lower: (node: Node, lowering: Lowering) => T): T {
    if (node.memo !== undefined) return node.memo as T;
    const before = this.reported;
    const result = lower(node, this);
    if (this.reported === before) node.memo = result;
    return result;
  }

  /** Checks a value against its shape, and returns the templates in it. */
  walk(node: Node, shape: Shape): Template[] {
    const templates: Template[] = [];
    this.value(node, shape, templates, false);
    return templates;
  }

  private value(node: Node, declared: Shape, templates: Template[], lenient: boolean): void {
    if (declared.type === "unit" || (declared.nullable && node.type === "null")) return;
    if (node.file && !this.hasText(node, node.file)) return;
    const shape = concrete(declared, node);
    const quiet = lenient || shape.lenient === true;
    if (shape.type === "any") {
      if (shape.place) this.strings(node, shape.place, templates);
      return;
    }
    const template = shape.place && isString(node) ? this.template(node, shape.place, templates) : undefined;
    // If a token is not substituted here, report that, and not that the value is invalid.
    const inert = template?.inert.find(({ form }) => form === "token");

    const fault = valueFault(node, shape);
    if (fault) {
      if (!quiet)
        this.refuse(invalidValue, {
          ...fault,
          coveredBy: inert && { code: "token-not-resolved", span: readSpan(inert) },
        });
    } else if (shape.type === "object") {
      this.fields(node, shape, templates, quiet);
    } else if (shape.type === "array") {
      for (const item of node.children) this.value(item, shape.items, templates, quiet);
    } else if (shape.type === "map") {
      for (const member of membersOf(node)) {
        if (shape.values.place) this.template(member.key, KEY, templates);
        this.value(member, shape.values, templates, quiet);
      }
    }
  }

  /** Reports why a `$file` or an import cannot be read, and says whether there is text all the same. */
  private hasText({ type }: Node, { faults }: FileText): boolean {
    for (const { kind, message, start, end } of faults)
      if (kind !== "unjoinable")
        this.report(kind === "missing" ? missingFile : invalidValue, { span: { start, end }, message });
    return type === "string";
  }

  private fields(node: Node, shape: ObjectShape, templates: Template[], quiet: boolean): void {
    let hasUnknown = false;
    let lacking = shape.mandatory.length;
    for (const member of membersOf(node)) {
      const inner = shape.fields.get(member.key.value);
      if (inner?.required) lacking--;
      if (inner) this.value(member, inner, templates, quiet);
      else hasUnknown = true;
    }
    if (!quiet && (hasUnknown || lacking > 0)) this.reportFields(node, shape);
  }

  private reportFields(node: Node, shape: ObjectShape): void {
    const misspelt = misspeltFields(node, shape);
    const meant = new Map([...misspelt].flatMap(([{ key }, names]) => names.map((name) => [name, key] as const)));
    for (const [member, names] of misspelt) {
      if (shape.others === "ignored" && !names.some((name) => shape.mandatory.includes(name))) continue;
      this.refuse(unknownField, unknownFieldIn(shape, member, misspelt, this.format.shape));
    }
    for (const name of shape.mandatory) {
      if (field(node, name)) continue;
      const span = meant.get(name);
      const coveredBy = span && { code: unknownField.code, span };
      this.refuse(missingField, { ...missingFieldIn(shape, node, name), coveredBy });
    }
  }

  private strings(node: Node, place: Place, templates: Template[]): void {
    if (isString(node)) this.template(node, place, templates);
    for (const child of node.children) {
      if (child.key) this.template(child.key, KEY, templates);
      this.strings(child, place, templates);
    }
  }

  private template(node: StringNode, place: Place, templates: Template[]): Template | undefined {
    const { dialect } = this.format;
    if (!dialect || !node.value.includes("{")) return undefined;
    const template = emptyTemplate(node, place);
    const reads: Read[] = [];
    const inert: Read[] = [];
    const misses: NearMiss[] = [];
    const resolves = place.roots.length > 0;
    for (const mark of dialect.scan(node.value)) {
      if (isToken(mark)) {
        const isSlot = mark.form === "slot";
        const known = isSlot || mark.root !== dialect.grammar.slotRoot ? dialect.roots.get(mark.root) : undefined;
        const read = readOf(template, mark, known);
        if (isSlot ? place.slots : resolves) reads.push(read);
        else inert.push(read);
      } else if (resolves) misses.push(mark);
    }
    template.reads = compact(reads);
    template.inert = compact(inert);
    template.misses = compact(misses);
    templates.push(template);
    return template;
  }
}
