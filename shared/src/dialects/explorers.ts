// Each platform's part of `explore`. It is apart from the platforms, so that it is loaded only for that job.
import type { Explorer } from "../explore/search";
import type { Dialect } from "../model/dialect";
import { SHUKAI } from "./shukai";
import { explore as exploreShukai } from "./shukai/explore";
import { TALQING } from "./talqing";
import { explore as exploreTalqing } from "./talqing/explore";

export const EXPLORERS: ReadonlyMap<Dialect, Explorer> = new Map([
  [TALQING.dialect, exploreTalqing],
  [SHUKAI.dialect, exploreShukai],
]);
