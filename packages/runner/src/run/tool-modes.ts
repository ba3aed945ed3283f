/** Remembers what tool mode `auto` turned out to be, so that a model's games keep their ids. */
import type { CallingMode } from "@lgeneral-bench/models";
import { entryKey } from "@lgeneral-bench/scorer";
import { flushToDisk } from "../folder/crash.js";
import { LineReader } from "../folder/lines.js";
import { folderPaths } from "../folder/paths.js";
import { RUN_FORMAT, toolModeSchema } from "../folder/run-files.js";
import { type Contestant, settleToolMode } from "../plan/contestant.js";
import type { Session } from "./session.js";

export function recallToolModes(dir: string, contestants: readonly Contestant[]): void {
  const lines = [...new LineReader(folderPaths(dir).toolModes, toolModeSchema).read()];
  for (const contestant of contestants) {
    const line = lines.find(({ entry }) => entry === entryKey(contestant.model, contestant.entry));
    if (line) settleToolMode(contestant, line.tool_mode);
  }
}

/** If another command has settled it meanwhile, that stands. */
export async function rememberToolMode(
  session: Session,
  contestant: Contestant,
  tool_mode: CallingMode,
): Promise<void> {
  const entry = entryKey(contestant.model, contestant.entry);
  const path = folderPaths(session.dir).toolModes;
  await session.append(path, [{ format: RUN_FORMAT, entry, tool_mode }]);
  await flushToDisk([path]);
  recallToolModes(session.dir, [contestant]);
}
