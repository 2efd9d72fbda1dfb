// Shows that a job is running: in the status bar, and after a while also in a notice that can cancel the job.
import { type CancellationToken, CancellationTokenSource, type Progress, ProgressLocation, window } from "vscode";

/** VS Code pops up at most three notices in 800 ms. If each quick job had one, the notice of the result could stay hidden. */
const MILLISECONDS_BEFORE_NOTICE = 1000;

export async function showingProgress<T>(
  title: string,
  job: (cancellation: CancellationToken, report: (message: string) => void) => Promise<T>,
): Promise<T> {
  const cancellation = new CancellationTokenSource();
  let notice: Progress<{ message?: string }> | undefined;
  let message: string | undefined;
  const result = job(cancellation.token, (latest) => {
    message = latest;
    notice?.report({ message });
  });

  const showNotice = () =>
    window.withProgress({ title, location: ProgressLocation.Notification, cancellable: true }, (progress, token) => {
      notice = progress;
      notice.report({ message });
      token.onCancellationRequested(() => cancellation.cancel());
      return Promise.allSettled([result]);
    });
  const timer = setTimeout(showNotice, MILLISECONDS_BEFORE_NOTICE);
  try {
    return await window.withProgress({ title, location: ProgressLocation.Window }, () => result);
  } finally {
    clearTimeout(timer);
  }
}
