// The moments at which a tool that reads the clock is tried.
import type { Change } from "../../../explore/outcome";
import { clockAt, momentOf } from "../runtime/clock";

const DAY = 24 * 60 * 60 * 1000;

/** Each hour of the day of `now`, and the same time on each other day of a week, in a timezone. */
export function clockChanges(now: string, timezone: string | undefined): Change[] {
  const on = (days: number) => clockAt(momentOf(now) + days * DAY, timezone);
  const today = on(0).get("now") as string;
  const hours = Array.from({ length: 24 }, (_, hour): Change => {
    const label = `${String(hour).padStart(2, "0")}:00`;
    return { kind: "hour", now: `${today.slice(0, 11)}${label}:00${today.slice(19)}`, label };
  });
  const days = [1, 2, 3, 4, 5, 6].map(on).map((clock): Change => {
    const [label = ""] = (clock.get("date") as string).split(",");
    return { kind: "day", now: clock.get("now") as string, label };
  });
  return [...hours, ...days];
}
