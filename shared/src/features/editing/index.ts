export { assists, quickFixes } from "./actions";
export { type Completion, complete, snippetOf, withoutBlanks } from "./completion";
export { fixAll } from "./fix-all";
export { hover } from "./hover";
export { foldable, type OutlineItem, outline, selections } from "./outline";
export { templates } from "./templates";
