/** The seconds that an operation waits by default, and at most. */
export const TIMEOUTS = { http: { default: 20, max: 120 }, code: { default: 10, max: 30 } };
