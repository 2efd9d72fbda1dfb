// The panel's **Send** button: it sends the run's requests for real, and fills the form with the replies.
import { type SecretStorage, window, workspace } from "vscode";
import { asPlainNotice, counted, isRefusal, SEND_CANCELLED, type SendOutcome } from "#protocol";
import type { PanelAction, ShownRun } from "../preview/actions";
import { showingProgress } from "../progress";
import type { Server } from "../server";
import { approve } from "./approval";

const SAVE = "Save as Scenario";
const MOST_LISTED = 5;

function summaryOf({ sent, stopped, disagreements }: SendOutcome): string {
  const results = sent.map(({ status, error, milliseconds }) => error ?? `${status} in ${milliseconds} ms`);
  const more = (all: readonly string[]) => (all.length > MOST_LISTED ? "…" : "");
  return [
    `Sent ${counted(sent.length, "request")}: ${results.slice(0, MOST_LISTED).join(", ")}${more(results) || "."}`,
    ...(stopped ? [`Then the run was stopped: ${stopped}.`] : []),
    ...(disagreements.length > 0 ? ["The API disagrees with the panel's earlier replies:"] : []),
    disagreements.slice(0, MOST_LISTED).join(" ") + more(disagreements),
  ]
    .join(" ")
    .trim();
}

async function show(outcome: SendOutcome, shown: ShownRun): Promise<void> {
  const { sent, stopped, disagreements, values } = outcome;
  if (sent.length === 0) {
    const reason = stopped ?? "the run makes no request";
    return void (
      stopped !== SEND_CANCELLED && window.showWarningMessage(asPlainNotice(`Nothing was sent: ${reason}.`))
    );
  }
  const canSave = (await shown.setValues(values)) && !stopped;
  const isFine = !stopped && disagreements.length === 0 && sent.every(({ status = 500 }) => status < 400);
  const notice = `${summaryOf(outcome)}${canSave ? " Real replies may hold personal data, so read them before you save." : ""}`;
  const notify = isFine ? window.showInformationMessage : window.showWarningMessage;
  if (await notify(asPlainNotice(notice), ...(canSave ? [SAVE] : []))) await shown.save();
}

export function sendAction(server: Server, storage: SecretStorage): PanelAction {
  let isSending = false;
  // The server gets secrets only while a send that the user started is under way.
  server.approveSend = async (question) => (isSending ? approve(storage, question) : null);

  async function send({ uri, choice }: ShownRun) {
    isSending = true;
    try {
      return await showingProgress("Sending", (token) =>
        server.request("tooldef/send", { uri, ...choice }, token).catch((error) => {
          if (!token.isCancellationRequested) throw error;
          return { refusal: "Sending was cancelled. A request may have arrived all the same." };
        }),
      );
    } finally {
      isSending = false;
    }
  }

  return {
    title: "Send",
    isOffered: () => workspace.isTrusted,
    async run(shown) {
      if (isSending || !workspace.isTrusted) return;
      const outcome = await send(shown);
      if (isRefusal(outcome)) void window.showWarningMessage(asPlainNotice(outcome.refusal));
      else await show(outcome, shown);
    },
  };
}
