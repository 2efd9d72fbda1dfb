// VS Code gives some text a meaning of its own. These functions keep what users wrote from being read that way.

/** A notification in VS Code makes a link of `[text](target)`, and a user's name for something may hold that. */
export const asPlainNotice = (text: string): string => text.replaceAll("](", "] (");

/** A pick list or the status bar would draw `$(name)` as an icon. */
export const asPlainLabel = (text: string): string => text.replaceAll("$(", "$ (");
