/** The games that wait to be played, in the plan's order, in one line for each set of players. */
import { groupBy } from "@lgeneral-bench/scorer/internal";
import type { PlannedGame } from "../plan/game.js";
import type { Lane } from "./lane.js";
import type { ScheduledPlayer } from "./scheduled-player.js";

export interface WaitingGame {
  game: PlannedGame;
  /** Lower goes first. */
  order: number;
  line: WaitingGroup;
}

export interface WaitingGroup {
  /** Those of a game's sides, in their order. */
  players: [ScheduledPlayer, ...ScheduledPlayer[]];
  lanes: Lane[];
  /** The next game is last. */
  waiting: WaitingGame[];
}

export class Backlog {
  lines: WaitingGroup[] = [];

  /** Starts afresh with these games, each with its place in the plan. */
  fill(
    games: Iterable<[number, PlannedGame]>,
    playersOf: (game: PlannedGame) => WaitingGroup["players"],
  ): void {
    for (const line of this.lines) line.waiting = [];
    const byFirst = groupBy(this.lines, (line) => line.players[0]);
    for (const [order, game] of games) {
      const players = playersOf(game);
      const known = byFirst.get(players[0]) ?? [];
      let line = known.find((each) => each.players[1] === players[1]);
      if (!line) {
        line = { players, lanes: [...new Set(players.map(({ lane }) => lane))], waiting: [] };
        byFirst.set(players[0], [line, ...known]);
        this.lines.push(line);
      }
      line.waiting.push({ game, order, line });
    }
    for (const line of this.lines) line.waiting.reverse();
  }

  putBack(entry: WaitingGame): void {
    const { waiting } = entry.line;
    waiting.splice(waiting.findLastIndex(({ order }) => order > entry.order) + 1, 0, entry);
  }

  /**
   * The line to serve next. Checks come first, so that faults show before games are paid for. A
   * server that holds one model keeps it for as long as that model has a game that can start.
   */
  next(): WaitingGroup | undefined {
    const open = this.lines.filter(
      ({ waiting, players, lanes }) =>
        waiting.length > 0 &&
        players.every(({ available }) => available) &&
        lanes.every(({ hasRoom }) => hasRoom),
    );
    const unchecked = open.find(
      ({ players }) =>
        players.some(({ checked }) => !checked) &&
        players.every(({ lane }) => !lane.server.loads_models),
    );
    if (unchecked) return unchecked;

    const isLoaded = ({ lane, loadKey }: ScheduledPlayer): boolean =>
      !lane.server.loads_models || lane.loadKey === loadKey;
    const inUse = new Set(
      open.flatMap(({ players }) => players.filter(isLoaded).map(({ lane }) => lane)),
    );
    const canPlay = (player: ScheduledPlayer): boolean => {
      const { lane } = player;
      return (
        lane.preparing.length === 0 && (isLoaded(player) || (lane.busy === 0 && !inUse.has(lane)))
      );
    };
    const playable = open.filter(({ players }) => players.every(canPlay));
    // Two lines can each keep one of two such servers from the other.
    const stuck = open.filter(({ lanes }) => lanes.every(({ busy }) => busy === 0));
    const headOf = (line: WaitingGroup): number => line.waiting.at(-1)?.order ?? 0;
    return (playable.length > 0 ? playable : stuck).sort((a, b) => headOf(a) - headOf(b))[0];
  }
}
