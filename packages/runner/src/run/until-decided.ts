/** Adds seeds until the scorer's sequential test separates two entries. */
import { usageError } from "@lgeneral-bench/core";
import { decide, type GameResult, PROTOCOLS, type Protocol } from "@lgeneral-bench/scorer";
import type { RunSettings } from "../folder/run-files.js";
import type { PlannedGame } from "../plan/game.js";
import type { ExtraSeeds } from "../plan/planner.js";
import type { PlannedPlayer } from "../plan/player.js";
import type { Suite } from "../suite/schema.js";

export class Duel {
  readonly extra: ExtraSeeds = {};
  private readonly protocol: Protocol;

  constructor(
    suite: Suite,
    private readonly entered: readonly PlannedPlayer[],
    private readonly settings: RunSettings,
  ) {
    const [item, ...more] = suite.scenarios;
    const isWhole = item && !item.tracks && !item.side && !item.round_robin && !item.turn_limit;
    if (
      !item?.protocol ||
      !isWhole ||
      more.length > 0 ||
      entered.length !== 2 ||
      settings.shard ||
      settings.smoke
    ) {
      const message =
        "--until-decided takes exactly two models and one whole protocol against one opponent, with no --track, --side, --shard, --smoke, --round-robin or --turn-limit.";
      throw usageError("conflicting_flags", message);
    }
    this.protocol = PROTOCOLS[item.protocol];
  }

  get outlook(): string {
    return `More games follow until the two are told apart, up to ${this.settings.untilDecided?.maxGames} each.`;
  }

  /** Given that all planned games are scored: the verdict, or undefined after adding to `extra`. */
  advance(
    games: readonly PlannedGame[],
    results: ReadonlyMap<string, GameResult>,
  ): string | undefined {
    const sides = games.flatMap((game) => game.sides);
    const [a = [], b = []] = this.entered.map((own) =>
      sides.flatMap(({ id, player }) => (player === own && results.get(id)) || []),
    );
    const { leader, games: played, difference, luck_adjusted, step } = decide(a, b, this.protocol);
    const names = this.entered.map(
      ({ model, entry }) =>
        entry.display_name ?? (entry.thinking ? `${model}:${entry.thinking}` : model),
    );
    const [mean, low, high] = [difference?.mean, difference?.low, difference?.high].map((x) =>
      x?.toFixed(2),
    );
    const { scale } = this.protocol;
    const unit = scale
      ? ` ${scale.unit}s`
      : luck_adjusted
        ? " points, with luck taken out"
        : " points";
    const figures = `${names[0]} less ${names[1]} is ${mean} (${low} to ${high})${unit}`;
    if (leader)
      return `${names[leader === "a" ? 0 : 1]} is the stronger, after ${played} games each: ${figures}.`;

    let room = (this.settings.untilDecided?.maxGames ?? 0) - played;
    let added = 0;
    for (const name of step) {
      const cost = this.protocol.tracks.find((track) => track.name === name)?.sides.length ?? 0;
      if (cost > room) continue;
      this.extra[name] = (this.extra[name] ?? 0) + 1;
      room -= cost;
      added++;
    }
    return added > 0 ? undefined : `Undecided at the limit of ${played} games each: ${figures}.`;
  }
}
