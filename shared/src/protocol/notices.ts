/** A notification in VS Code makes a link of `[text](target)`, and a user's name for something may hold that. */
export const asPlainNotice = (text: string): string => text.replaceAll("](", "] (");
