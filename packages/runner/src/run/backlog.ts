/** The games that wait to be played, in the plan's order, in one line for each set of contenders. */
import { groupBy } from "@lgeneral-bench/scorer";
import type { PlannedGame } from "../plan/game.js";
import type { Contender } from "./contender.js";
import type { Lane } from "./lane.js";

export interface Waiting {
  game: PlannedGame;
  /** Lower goes first. */
  order: number;
  line: Line;
}

export interface Line {
  /** Those of a game's seats, in their order. */
  contenders: [Contender, ...Contender[]];
  lanes: Lane[];
  /** The next game is last. */
  waiting: Waiting[];
}

export class Backlog {
  lines: Line[] = [];

  /** Starts afresh with these games, each with its place in the plan. */
  fill(
    games: Iterable<[number, PlannedGame]>,
    contendersOf: (game: PlannedGame) => Line["contenders"],
  ): void {
    for (const line of this.lines) line.waiting = [];
    const byFirst = groupBy(this.lines, (line) => line.contenders[0]);
    for (const [order, game] of games) {
      const contenders = contendersOf(game);
      const known = byFirst.get(contenders[0]) ?? [];
      let line = known.find((each) => each.contenders[1] === contenders[1]);
      if (!line) {
        line = { contenders, lanes: [...new Set(contenders.map(({ lane }) => lane))], waiting: [] };
        byFirst.set(contenders[0], [line, ...known]);
        this.lines.push(line);
      }
      line.waiting.push({ game, order, line });
    }
    for (const line of this.lines) line.waiting.reverse();
  }

  putBack(entry: Waiting): void {
    const { waiting } = entry.line;
    waiting.splice(waiting.findLastIndex(({ order }) => order > entry.order) + 1, 0, entry);
  }

  /**
   * The line to serve next. Checks come first, so that faults show before games are paid for. A
   * server that holds one model keeps it for as long as that model has a game that can start.
   */
  next(): Line | undefined {
    const open = this.lines.filter(
      ({ waiting, contenders, lanes }) =>
        waiting.length > 0 &&
        contenders.every(({ available }) => available) &&
        lanes.every(({ hasRoom }) => hasRoom),
    );
    const unchecked = open.find(
      ({ contenders }) =>
        contenders.some(({ checked }) => !checked) &&
        contenders.every(({ lane }) => !lane.server.loads_models),
    );
    if (unchecked) return unchecked;

    const isLoaded = ({ lane, loadKey }: Contender): boolean =>
      !lane.server.loads_models || lane.loadKey === loadKey;
    const inUse = new Set(
      open.flatMap(({ contenders }) => contenders.filter(isLoaded).map(({ lane }) => lane)),
    );
    const canPlay = (contender: Contender): boolean => {
      const { lane } = contender;
      return (
        lane.preparing.length === 0 &&
        (isLoaded(contender) || (lane.busy === 0 && !inUse.has(lane)))
      );
    };
    const playable = open.filter(({ contenders }) => contenders.every(canPlay));
    // Two lines can each keep one of two such servers from the other.
    const stuck = open.filter(({ lanes }) => lanes.every(({ busy }) => busy === 0));
    const headOf = (line: Line): number => line.waiting.at(-1)?.order ?? 0;
    return (playable.length > 0 ? playable : stuck).sort((a, b) => headOf(a) - headOf(b))[0];
  }
}
