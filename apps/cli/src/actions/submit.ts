/** `submit`: makes a folder for a public board, or checks those that were sent. */
import { usageError } from "@lgeneral-bench/core";
import { type Block, entryBlocks, note, toTerminal } from "@lgeneral-bench/leaderboard/internal";
import {
  type CheckedSubmission,
  checkSubmissions,
  type SubmitOptions,
  writeSubmission,
} from "@lgeneral-bench/publish/submissions";
import { EXIT, print } from "../output.js";
import type { CommonOptions } from "../usage.js";

interface SubmitFlags extends CommonOptions, Partial<Omit<SubmitOptions, "dir">> {
  check?: string[];
}

function describe({ folder, submission, board, problems }: CheckedSubmission): Block[] {
  if (!board) return [note(`${folder} is refused.`), ...problems.map(note)];
  const from = submission ? `, from ${submission.by} on ${submission.date},` : "";
  return [note(`${folder}${from} passes the check.`), ...entryBlocks(board)];
}

export async function submit(flags: SubmitFlags): Promise<void> {
  const { dir, by, out, check } = flags;
  if (check) {
    const submissions = await checkSubmissions(check, { dir });
    const ok = submissions.every((each) => each.ok);
    print(flags, { ok, submissions }, () => toTerminal(submissions.flatMap(describe)));
    if (!ok) process.exitCode = EXIT.failed;
    return;
  }
  if (by === undefined || out === undefined)
    throw usageError("bad_flags", "A submission needs both --by NAME and --out FOLDER.");
  const written = await writeSubmission({ ...flags, by, out });
  const next = note("Send it to the board's repository in a pull request, under submissions/.");
  print(flags, written, () => toTerminal([...describe(written), next]));
}
