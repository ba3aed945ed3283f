import fc from "fast-check";
import { expect, test } from "vitest";
import { restrictionAt } from "../../src/servers/index.js";
import { serverSchema, WEEKDAYS } from "../../src/servers/server.js";

function hours(time_zone, ...windows) {
  const server = {
    name: "s",
    kind: "pi",
    restricted_hours: { time_zone, windows, grace_minutes: 15 },
  };
  return serverSchema.parse(server).restricted_hours;
}
const at = Date.parse;
const span = (since, until) => ({
  restricted: true,
  since: at(since),
  grace_until: at(since) + 15 * 60_000,
  until: at(until),
});

test("a window crosses midnight, and belongs to the day on which it opens", () => {
  const night = hours("Europe/Berlin", { days: ["Fri"], from: "22:00", to: "7:00" });
  const friday = span("2027-01-08T22:00+01:00", "2027-01-09T07:00+01:00");
  expect(restrictionAt(night, at("2027-01-08T03:00+01:00"))).toEqual({
    restricted: false,
    opens_at: friday.since,
  });
  expect(restrictionAt(night, friday.since)).toEqual(friday);
  expect(restrictionAt(night, friday.until - 1)).toEqual(friday);
  expect(restrictionAt(night, friday.until)).toEqual({
    restricted: false,
    opens_at: at("2027-01-15T22:00+01:00"),
  });
});

test.each([
  ["a short night", "22:00", "07:00", "2027-03-27T22:00+01:00", "2027-03-28T07:00+02:00"],
  ["a long night", "22:00", "07:00", "2027-10-30T22:00+02:00", "2027-10-31T07:00+01:00"],
  ["a start that is skipped", "02:30", "06:00", "2027-03-28T03:00+02:00", "2027-03-28T06:00+02:00"],
  ["an end that is skipped", "01:00", "02:30", "2027-03-28T01:00+01:00", "2027-03-28T03:00+02:00"],
  [
    "an hour that is repeated",
    "02:15",
    "02:45",
    "2027-10-31T02:15+02:00",
    "2027-10-31T02:45+01:00",
  ],
])("clock changes: %s", (_, from, to, since, until) => {
  expect(restrictionAt(hours("Europe/Berlin", { from, to }), at(since))).toEqual(
    span(since, until),
  );
});

test("windows that touch have one time of grace", () => {
  const weekend = hours("UTC", { days: ["sat", "sun"], from: "00:00", to: "24:00" });
  expect(restrictionAt(weekend, at("2027-01-10T00:05Z"))).toEqual(
    span("2027-01-09T00:00Z", "2027-01-11T00:00Z"),
  );
});

test("always and never have no end", () => {
  expect(restrictionAt(hours("UTC", { from: "00:00", to: "24:00" }), 1e12)).toMatchObject({
    restricted: true,
    until: null,
  });
  expect(restrictionAt(hours("UTC"), 1e12)).toEqual({ restricted: false, opens_at: null });
  expect(restrictionAt(undefined, 1e12)).toEqual({ restricted: false, opens_at: null });
});

test("it agrees with the clock on the wall, in any zone", () => {
  // No edge of a window lies in the small hours, where clocks change: the table above has those.
  const time = fc.integer({ min: 4 * 60, max: 23 * 60 - 1 });
  const clock = (minutes) => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  const zones = fc.constantFrom(
    "America/New_York",
    "Australia/Lord_Howe",
    "Asia/Kathmandu",
    "Pacific/Kiritimati",
    "America/Santiago",
  );
  const instants = fc
    .integer({ min: 0, max: 525_600 })
    .map((minute) => at("2027-01-01T00:00Z") + minute * 60_000);
  fc.assert(
    fc.property(
      zones,
      fc.subarray([...WEEKDAYS], { minLength: 1 }),
      time,
      time,
      instants,
      (timeZone, days, from, to, now) => {
        fc.pre(from !== to);
        const format = {
          timeZone,
          weekday: "short",
          hour: "numeric",
          minute: "numeric",
          hourCycle: "h23",
        };
        const [day, hour, minute] = new Date(now)
          .toLocaleString("en", format)
          .toLowerCase()
          .split(/\W+/);
        const wall = hour * 60 + Number(minute);
        const yesterday = WEEKDAYS.at(WEEKDAYS.indexOf(day) - 1);
        const inside =
          (days.includes(day) && wall >= from && (wall < to || to < from)) ||
          (days.includes(yesterday) && to < from && wall < to);
        const windows = { days, from: clock(from), to: clock(to) };
        expect(restrictionAt(hours(timeZone, windows), now).restricted).toBe(inside);
      },
    ),
    { seed: 7, numRuns: 200 },
  );
});
