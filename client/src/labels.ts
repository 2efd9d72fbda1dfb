/** A pick list would draw `$(name)` as an icon. */
export const asPlainLabel = (text: string): string => text.replaceAll("$(", "$ (");
