/**
 * A clock that stands still while the process is suspended, as by Ctrl-Z, a closed laptop or a
 * paused container. It is read at least once a beat, so a longer gap between two readings is time
 * in which the process did not run, unless it spent that time computing.
 */

const BEAT_MS = 100;
/** A busy machine may hold up a beat for this long. */
const LONGEST_GAP_MS = 300;

let last: { at: number; cpu: number; cpuAt: number } | undefined;
let lost = 0;

/** Milliseconds, like `performance.now()`. */
export function awakeNow(): number {
  const now = performance.now();
  if (!last) {
    last = { at: now, cpu: cpuMilliseconds(), cpuAt: now };
    setInterval(awakeNow, BEAT_MS).unref();
  }
  if (now - last.cpuAt >= BEAT_MS) {
    const cpu = cpuMilliseconds();
    const gap = now - last.at;
    if (gap > LONGEST_GAP_MS) lost += Math.max(0, gap - BEAT_MS - (cpu - last.cpu));
    last.cpu = cpu;
    last.cpuAt = now;
  }
  last.at = now;
  return now - lost;
}

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export interface AwakeTimer {
  /** Starts the wait again. */
  refresh(): void;
  clear(): void;
}

/** `setTimeout` by the clock above, so that what arrived during a suspension is read before it fires. */
export function setAwakeTimeout(callback: () => void, milliseconds: number): AwakeTimer {
  let due = awakeNow() + milliseconds;
  let timer = arm(milliseconds);
  function arm(delay: number): ReturnType<typeof setTimeout> {
    return setTimeout(check, Math.min(Math.max(delay, 0), 2 ** 31 - 1));
  }
  function check(): void {
    const left = due - awakeNow();
    if (left > 0) timer = arm(left);
    else callback();
  }
  return {
    refresh: () => {
      due = awakeNow() + milliseconds;
    },
    clear: () => clearTimeout(timer),
  };
}
