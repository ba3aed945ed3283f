/** Restricted hours: when a server must be left alone. Pure, with all times in epoch milliseconds. */
import { DateTime } from "luxon";
import { type RestrictedHours, WEEKDAYS } from "./server.js";

export type Restriction =
  /** `opens_at` is when the next window opens; null if there is none. */
  | { restricted: false; opens_at: number | null }
  /** Turns in progress may go on until `grace_until`. `until` is null if the windows never end. */
  | { restricted: true; since: number; grace_until: number; until: number | null };

interface Span {
  start: number;
  end: number;
}

/** Windows repeat weekly, so these days on either side of now hold every case. */
const DAYS_SEEN = 9;
const MINUTE_MS = 60_000;
const WEEK_MS = 7 * 24 * 60 * MINUTE_MS;

export function restrictionAt(hours: RestrictedHours | undefined, now: number): Restriction {
  const next = hours && spansAround(hours, now).find((span) => span.end > now);
  if (!next || next.start > now) return { restricted: false, opens_at: next?.start ?? null };
  return {
    restricted: true,
    since: next.start,
    grace_until: next.start + hours.grace_minutes * MINUTE_MS,
    until: next.end - now > WEEK_MS + 60 * MINUTE_MS ? null : next.end,
  };
}

/** The scheduler asks often, and working out a time zone is slow. */
const spansOfDay = new WeakMap<RestrictedHours, { day: number; spans: Span[] }>();

function spansAround(hours: RestrictedHours, now: number): Span[] {
  const day = Math.floor((now * 7) / WEEK_MS);
  const kept = spansOfDay.get(hours);
  if (kept?.day === day) return kept.spans;
  const today = DateTime.fromMillis(now, { zone: "utc" }).startOf("day");
  const dates = Array.from({ length: 2 * DAYS_SEEN + 1 }, (_, index) =>
    today.plus({ days: index - DAYS_SEEN }),
  );
  const spans = joined(dates.flatMap((date) => spansOpeningOn(date, hours)));
  spansOfDay.set(hours, { day, spans });
  return spans;
}

/** `date` is a day of the calendar, in UTC so that no clock change touches it. */
function spansOpeningOn(date: DateTime, { windows, time_zone }: RestrictedHours): Span[] {
  return windows
    .filter(({ days }) => days.some((day) => day === WEEKDAYS[date.weekday - 1]))
    .map(({ from, to }) => {
      const [opens, closes] = [minutesOf(from), minutesOf(to)];
      const start = date.plus({ minutes: opens });
      const end = date.plus({ minutes: closes, days: closes <= opens ? 1 : 0 });
      return {
        start: Math.min(...instantsOf(start, time_zone)),
        end: Math.max(...instantsOf(end, time_zone)),
      };
    });
}

function minutesOf(time: string): number {
  const [hour = 0, minute = 0] = time.split(":").map(Number);
  return hour * 60 + minute;
}

/**
 * When the zone's clocks show this time: twice in the hour that is repeated, so that a window covers
 * both. A time that the clocks skip is reached at the moment of the change.
 */
function instantsOf(wallClock: DateTime, zone: string): number[] {
  for (let time = wallClock; ; time = time.plus({ minutes: 1 })) {
    const local = time.setZone(zone, { keepLocalTime: true });
    const exists = local.hour === time.hour && local.minute === time.minute;
    if (exists || !local.isValid) return local.getPossibleOffsets().map((one) => one.toMillis());
  }
}

/** Windows that touch or overlap are one, with one time of grace. */
function joined(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans
    .filter(({ start, end }) => end > start)
    .sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else result.push(span);
  }
  return result;
}
