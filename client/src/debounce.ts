/** Runs `work` once calls to the result have paused for `milliseconds`. */
export function debounced(milliseconds: number, work: () => unknown): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}
