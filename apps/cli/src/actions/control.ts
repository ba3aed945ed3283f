/** `pause`, `resume`, `cancel`, `skip` and `retry`. A run that is to go on, and has no command playing it, is played here. */

import { type Controlled, control } from "@lgeneral-bench/runner/folder";
import type { ControlCommand } from "@lgeneral-bench/runner/internal/folder";
import { print } from "../output.js";
import type { PlayingFlags } from "../usage.js";

const DONE = {
  pause: "Paused",
  resume: "Resumed",
  cancel: "Cancelled",
  skip: "Skipped",
  retry: "Retrying",
};

export async function controlRuns(
  command: ControlCommand,
  target: string | undefined,
  flags: PlayingFlags,
): Promise<void> {
  const { dir } = flags;
  const budget = flags.budget === "none" ? null : flags.budget;
  const controlled = await control({ dir, command, target, budget, warn: console.error });
  const line = ({ run, games }: Controlled): string =>
    `${DONE[command]} ${games ? `${games.join(", ")} of ` : ""}${run}.`;
  const text =
    controlled.map(line).join("\n") ||
    `Nothing to ${command}: no run in ${dir} is unfinished. A cancelled one must be named.`;
  const idle =
    command === "resume" || command === "retry" ? controlled.filter(({ driven }) => !driven) : [];
  if (idle.length === 0) return print(flags, { runs: controlled }, () => text);

  console.error(text);
  const [{ resumeRun }, { playRuns }] = await Promise.all([
    import("@lgeneral-bench/runner"),
    import("./play-runs.js"),
  ]);
  await playRuns(
    flags,
    idle.map(
      ({ run }) =>
        (driving) =>
          resumeRun({ ...driving, run }),
    ),
  );
}
