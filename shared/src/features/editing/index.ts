export { assists, quickFixes } from "./actions";
export { type Completion, complete, snippetOf, withoutBlanks } from "./completion";
export { type Fixed, fixAll, fixAllInSource } from "./fix-all";
export { hover } from "./hover";
export { idHints, idsIn } from "./inlay-hints";
export { foldable, type OutlineItem, outline, selections } from "./outline";
export { templates } from "./templates";
