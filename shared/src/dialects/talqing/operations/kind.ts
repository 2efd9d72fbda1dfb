// What the module of one kind of operation states.
import type { Lowering } from "../../../lowering/lowering";
import type { Step, Template } from "../../../model/document";
import type { Finding } from "../../../model/finding";
import type { FieldShapes, TypedFields } from "../../../model/typed-fields";
import type { Piece, Value } from "../../../model/value";
import type { Caption } from "../../../protocol/preview";
import type { StepContext } from "../../../run/runner";
import type { Node, StringNode } from "../../../syntax/node";
import type { RunState } from "../runtime/state";

export interface Kind<Shapes extends FieldShapes = FieldShapes> {
  /** Markdown, for hovers and completion. */
  readonly doc: string;
  /** The fields of its `config`. They give the checks, completion, the JSON Schema and the type of `config`. */
  readonly shape: Shapes;
  /** The `config` that completion writes. Without a sample, `config` may be left out. */
  readonly sample?: object;
  /** Its lists of operations, each with its doc. The first runs when the value that it `tests` is there. */
  readonly branches?: Readonly<Record<string, string>>;
  /** It has a result, and so takes `publish_fields`, `silent` and `background_execution`. */
  readonly hasResult?: boolean;
  /** Nothing may follow it in its list. */
  readonly isTerminal?: boolean;
  /** A run lists it under `effects`. */
  readonly hasEffect?: boolean;
  /** After it the person has heard something, or is no longer with this agent. */
  readonly endsSilence?: boolean;

  /** Adds to the step what is particular to the kind, and reports the faults that `shape` cannot state. */
  lower?(config: TypedFields<Shapes>, context: LoweringContext): StepParts;
  /** A few words for an outline. */
  summary(operation: OperationOf<Shapes>): string;
  /** Its icon and title in the panel. A step with a request has those of the request. */
  caption?(operation: OperationOf<Shapes>): Caption;
  /** How a run shows one filled-in field, or undefined to hide it. Without this, each is shown as text. */
  row?(name: keyof Shapes & string, value: Value): readonly Piece[] | undefined;
  /** The text that it hands to the model, which may name tools. */
  textForModel?(operation: OperationOf<Shapes>): StringNode | undefined;
  /** Whether the run goes on when it fails. Without this, `on_error` decides. */
  survivesFailure?(operation: OperationOf<Shapes>): boolean;
  /** Does the operation, and gives its result where that is known. It may throw a `Failure`. */
  run(running: Running<Shapes>): Promise<Value | undefined> | Value | undefined;
}

/** Infers the type of `config` from `shape`. */
export const defineKind = <Shapes extends FieldShapes>(kind: Kind<Shapes>): Kind<Shapes> => kind;

/** A step of a known kind. `Operation` in `index.ts` is the union of these over all kinds. */
export interface OperationOf<Shapes extends FieldShapes = FieldShapes> extends Step {
  readonly kindNode: Node;
  readonly definition: Kind;
  readonly config: TypedFields<Shapes>;
  readonly configNode: Node | undefined;
  readonly continuesOnError: boolean;
  readonly isSilent: boolean;
  readonly isInBackground: boolean;
}

export interface LoweringContext extends Pick<OperationOf, "configNode" | "continuesOnError"> {
  readonly templates: Template[];
  /** What was found wrong with the operation's shape. */
  readonly faults: readonly Finding[];
  readonly lowering: Lowering;
}

export type StepParts = Partial<
  Pick<Step, "request" | "code" | "readsAll" | "tests" | "writes" | "writesAnything" | "handsOffTo">
>;

/** An operation as it is being run. */
export interface Running<Shapes extends FieldShapes = FieldShapes> extends StepContext {
  readonly step: OperationOf<Shapes>;
  /** Its `config`, with the tokens filled in. */
  readonly values: ReadonlyMap<keyof Shapes & string, Value>;
  readonly state: RunState;
}
