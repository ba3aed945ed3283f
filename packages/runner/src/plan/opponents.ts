/** Who may play whom, and which built-in players fill a game's other sides. */
import { usageError } from "@lgeneral-bench/core";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { chooseName } from "@lgeneral-bench/scenarios/internal";
import type { SuiteScenario } from "../suite/schema.js";
import type { BotOpponents, Fixture } from "./game.js";
import { BOTS, type PlannedPlayer, referenceName } from "./player.js";

/** A place on a scenario, before it is known who fills it. */
export interface Slot {
  /** Counts the seeds from 0. */
  round: number;
  scenario: Scenario;
  side: string;
  seed: number;
  ladder?: Fixture["ladder"];
}

export function checkPairing(a: PlannedPlayer, b: PlannedPlayer): void {
  if (a.spec.kind === "bot" && b.spec.kind !== "bot") {
    const message = `${a.model} is built in, so it plays ${b.model} as the opponent. Swap the two (--model ${b.model} --opp ${a.model}).`;
    throw usageError("bad_pairing", message);
  }
  if (a.server.loads_models && a.server.name === b.server.name && a.model !== b.model) {
    const message = `${a.model} cannot play ${b.model}, as ${a.server.name} is given one model at a time. Put one on another server, or load both yourself and give this server the kind openai.`;
    throw usageError("bad_pairing", message);
  }
}

/** The built-in player of every other side, and the aggression of those that are given one. */
export function botOpponents(
  item: SuiteScenario,
  { scenario, side, ladder }: Slot,
  usual: `bot/${string}`,
): BotOpponents & { aggressions: Record<string, number> } {
  const players: BotOpponents["players"] = {};
  const aggressions: Record<string, number> = {};
  const allies = scenario.sides.find(({ id }) => id === side)?.allies ?? [];
  let first: number | undefined;
  for (const other of scenario.sides.filter(({ id }) => id !== side)) {
    const isAlly = allies.includes(other.id);
    const [, own] =
      Object.entries(item.opponents ?? {}).find(
        ([id]) => id.toLowerCase() === other.id.toLowerCase(),
      ) ?? [];
    const named =
      own?.player && chooseName("built-in player", referenceName(own.player) ?? own.player, BOTS);
    players[other.id] = named || (isAlly ? "bot/cpu" : usual);
    const aggression =
      own?.aggression ?? (isAlly ? undefined : (ladder?.track.aggression ?? item.aggression));
    if (aggression !== undefined) aggressions[other.id] = aggression;
    if (!isAlly) first ??= aggression ?? other.aggression;
  }
  return { players, aggressions, aggression: first ?? null };
}
