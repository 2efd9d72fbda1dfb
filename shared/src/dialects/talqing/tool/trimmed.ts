/** The fields of an operation from which Talqing takes the white space at either end, as it saves. */
export const TRIMMED_AT_SAVE = ["url", "text", "instructions", "digits", "destination", "source_ts", "key", "path"];
