/** Remembers what tool mode `auto` turned out to be, so that a model's games keep their ids. */
import type { CallingMode } from "@lgeneral-bench/models/internal";
import { settingsKey } from "@lgeneral-bench/scorer/internal";
import { flushToDisk } from "../folder/crash.js";
import { LineReader } from "../folder/lines.js";
import { folderPaths } from "../folder/paths.js";
import { RUN_FORMAT, toolModeSchema } from "../folder/run-files.js";
import { type PlannedPlayer, settleToolMode } from "../plan/player.js";
import type { Session } from "./session.js";

export function recallToolModes(dir: string, players: readonly PlannedPlayer[]): void {
  const lines = [...new LineReader(folderPaths(dir).toolModes, toolModeSchema).read()];
  for (const player of players) {
    const line = lines.find(({ entry }) => entry === settingsKey(player.model, player.entry));
    if (line) settleToolMode(player, line.tool_mode);
  }
}

/** If another command has settled it meanwhile, that stands. */
export async function rememberToolMode(
  session: Session,
  player: PlannedPlayer,
  tool_mode: CallingMode,
): Promise<void> {
  const entry = settingsKey(player.model, player.entry);
  const path = folderPaths(session.dir).toolModes;
  await session.append(path, [{ format: RUN_FORMAT, entry, tool_mode }]);
  await flushToDisk([path]);
  recallToolModes(session.dir, [player]);
}
