import { expect, onTestFinished, test, vi } from "vitest";

// A copy of its own, as other test files have started the shared clock.
const { awakeNow, setAwakeTimeout } = await import("./clock.js?unstarted");

test("a suspension is not counted and sets off no timer, while time spent computing is counted", () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "setInterval", "clearTimeout"] });
  let [now, cpu] = [0, 0];
  vi.spyOn(performance, "now").mockImplementation(() => now);
  vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: cpu * 1000, system: 0 }));
  onTestFinished(() => void vi.useRealTimers().restoreAllMocks());
  const run = (milliseconds) => {
    for (let done = 0; done < milliseconds; done += 10) {
      now += 10;
      vi.advanceTimersByTime(10);
    }
  };
  const ring = vi.fn();
  setAwakeTimeout(ring, 2000);
  run(1000);
  now += 60_000;
  vi.advanceTimersByTime(60_000);
  expect([awakeNow(), ring.mock.calls.length]).toEqual([1100, 0]);
  run(1000);
  expect(ring).toHaveBeenCalledOnce();
  [now, cpu] = [now + 5000, cpu + 5000];
  expect(awakeNow()).toBe(7100);
});
