import { entry, remembering } from "../../../collections";
import { Failure } from "../../../run/failure";
import { tick } from "../../../text/words";

/** An `Intl.DateTimeFormat` takes far longer to make than to use. */
const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(timeZone: string): Intl.DateTimeFormat {
  try {
    return entry(
      formats,
      timeZone,
      () =>
        new Intl.DateTimeFormat("en-US", {
          timeZone,
          weekday: "long",
          day: "numeric",
          month: "long",
          year: "numeric",
          hour: "numeric",
          minute: "2-digit",
          hour12: true,
          timeZoneName: "longOffset",
        }),
    );
  } catch {
    throw new Failure("setup", `${tick(timeZone)} is not a timezone. Give an IANA name, such as Europe/London`);
  }
}

/** A moment without an offset is in UTC, and never in the machine's zone. */
export function momentOf(text: string): number {
  const [, day, time = "00:00", offset = "Z"] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const moment = day ? Date.parse(`${day}T${time}${offset}`) : Number.NaN;
  // `Date` takes the 30th of February for a day in March.
  if (Number.isNaN(moment) || !new Date(`${day}`).toISOString().startsWith(`${day}`))
    throw new Failure("setup", `${tick(text)} is not a moment. Write one like 2026-08-19T13:56:59Z`);
  return moment;
}

function clockKeysAt(moment: number, timeZone: string): ReadonlyMap<string, string> {
  const part = Object.fromEntries(
    formatFor(timeZone)
      .formatToParts(moment)
      .map(({ type, value }) => [type, value]),
  );
  const [offset = "+00:00", sign = "+", hours = 0, minutes = 0] =
    /([+-])(\d\d):(\d\d)/.exec(part.timeZoneName ?? "") ?? [];
  const local = new Date(moment + Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000);
  return new Map([
    ["now", local.toISOString().slice(0, 19) + offset],
    ["date", `${part.weekday}, ${part.day} ${part.month} ${part.year}`],
    ["time", `${part.hour}:${part.minute} ${part.dayPeriod}`],
  ]);
}

/** Thousands of runs share a few moments. */
const remembered = remembering((key) => {
  const [moment, ...timeZone] = key.split(" ");
  return clockKeysAt(Number(moment), timeZone.join(" "));
});

/** The three clock keys of `system_vars`. */
export const clockAt = (moment: number, timeZone = "UTC"): ReadonlyMap<string, string> =>
  remembered(`${moment} ${timeZone}`);
