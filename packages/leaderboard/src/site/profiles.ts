/** Gathers, for each entry's page, what the board has about it. */

import {
  type GameResult,
  type NamedEntry,
  splitDivisions,
  type TableRow,
} from "@lgeneral-bench/scorer";
import { type BoardDivision, groupsOf } from "@lgeneral-bench/scorer/internal";
import type { Publication } from "../publication.js";

export interface Profile {
  named: NamedEntry;
  /** Each division that the entry is in, with its games there. */
  parts: { division: BoardDivision; games: GameResult[] }[];
  /** All its games, once each. Shipped games have no record, and are not among them. */
  games: GameResult[];
  /** Its row in the most prominent division, if it has played a protocol. */
  headline: TableRow | undefined;
}

export function profilesOf({ board, results }: Publication): Profile[] {
  const places = splitDivisions(results).flatMap(({ conditions, members }) => {
    const division = board.divisions.find(({ id }) => id === conditions.id);
    return division ? members.map((member) => ({ division, ...member })) : [];
  });
  return groupsOf(places, ({ named }) => named.id).map((own) => {
    const parts = groupsOf(own, ({ division }) => division).map((members) => ({
      division: members[0].division,
      games: members.flatMap((member) => (member.shipped ? [] : member.results)),
    }));
    const [{ named }] = own;
    const rankable = new Set(
      parts.filter((p) => !p.division.opponent_is_model).map((p) => p.division.id),
    );
    return {
      named,
      parts,
      games: [...new Set(parts.flatMap(({ games }) => games))],
      headline: board.entries.find((row) => row.id === named.id && rankable.has(row.division)),
    };
  });
}
