// Tool names for the operations of a description, without what its generator added to their ids.
import { groupBy } from "../../collections";
import { nameOfRequest, snakeCase } from "../names";

export interface NamedOperation {
  readonly id: string | undefined;
  /** In lower case. */
  readonly method: string;
  readonly template: string;
}

/** NestJS writes `BookingsController_2024_08_13_createBooking`. */
const NEST = /^(\w+?)Controller(?:_?[vV]?\d+)*[_.](\w+)$/;
/** Springfox writes `createBookingUsingPOST_1`. */
const SPRING = /Using(?:GET|POST|PUT|PATCH|DELETE)(?:_\d+)?$/;
/** Bare verbs, which do not say what an operation acts on. */
const BARE_VERB = /^(?:[a-z]+|(?:find|get|list|delete|update)_(?:all|one|many|by_\w+))$/;

/** The names that an operation could have, the shortest first. */
function candidatesFor({ id = "", method, template }: NamedOperation): string[] {
  // FastAPI writes `read_item_items__item_id__get`: the function, the path and the method.
  const fastApi = `${template.replace(/\W/g, "_")}_${method}`;
  const own = id.endsWith(fastApi) ? id.slice(0, -fastApi.length) : id.replace(SPRING, "");
  const [, controller, action = own] = NEST.exec(own) ?? [];
  const name = snakeCase(action);
  const qualified = controller ? [snakeCase(`${action} ${controller}`)] : [];
  const short = controller && BARE_VERB.test(name) ? qualified : [name, ...qualified];
  return [...short, snakeCase(id) || nameOfRequest(method.toUpperCase(), template, "root")].filter(Boolean);
}

/** For each operation, its shortest name that no other operation could have. Failing that, its whole id. */
export function namesFor(operations: readonly NamedOperation[]): string[] {
  const candidates = operations.map((operation) => [...new Set(candidatesFor(operation))]);
  const uses = groupBy(candidates.flat(), (name) => name);
  return candidates.map((names) => names.find((name) => uses.get(name)?.length === 1) ?? (names.at(-1) as string));
}
