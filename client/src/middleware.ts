// Where VS Code would mishandle an answer of the server, this changes the answer on its way in.
import { CodeAction, type Command, commands, type Disposable, WorkspaceEdit, window } from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { asPlainNotice, LANGUAGE } from "#protocol";
import { savingAfterMoves } from "./moves";

export function middlewareFor(subscriptions: Disposable[]): Middleware {
  const registered = new Set<string>();

  /**
   * VS Code forgets the arguments of an action's command when it next lists actions, which may be while the action's
   * edit is still being made. So the command is registered with its arguments built in.
   */
  function withoutArguments({ title, command, arguments: given = [] }: Command): Command {
    const id = `${command} ${JSON.stringify(given)}`;
    if (!registered.has(id))
      subscriptions.push(commands.registerCommand(id, () => commands.executeCommand(command, ...given)));
    registered.add(id);
    return { title, command: id };
  }

  return {
    workspace: { willRenameFiles: savingAfterMoves },

    async provideCodeActions(document, range, context, token, next) {
      const actions = await next(document, range, context, token);
      for (const action of actions ?? [])
        if (action instanceof CodeAction && action.edit) action.command &&= withoutArguments(action.command);
      return actions;
    },

    // After a refusal VS Code asks the file's own language, which would rename a heading or a variable instead.
    async provideRenameEdits(document, position, newName, token, next) {
      try {
        return await next(document, position, newName, token);
      } catch (error) {
        if (document.languageId === LANGUAGE || token.isCancellationRequested) throw error;
        void window.showInformationMessage(asPlainNotice((error as Error).message));
        return new WorkspaceEdit();
      }
    },
  };
}
