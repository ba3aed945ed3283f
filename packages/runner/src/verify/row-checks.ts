/** Checks a result against its protocol and the scorer, without its record. */

import { errorMessage } from "@lgeneral-bench/core";
import { PROMPT_HASH } from "@lgeneral-bench/harness";
import { RULES_VERSION } from "@lgeneral-bench/launcher";
import {
  DEFAULT_FIRST_SEED,
  findProtocol,
  type GameResult,
  gradeGame,
  isReferenceModel,
  type PointsTable,
  pointsTableOf,
  trackOf,
} from "@lgeneral-bench/scorer";
import { gameId } from "../plan/game.js";
import type { Grounds } from "../plan/ground.js";
import type { Finding } from "./failure.js";

export function tableOf(row: GameResult): PointsTable | null {
  return trackOf(row)?.points ?? pointsTableOf(row.scenario);
}

function versionFindings({ versions, protocol, model }: GameResult): Finding[] {
  const wanted = {
    protocol: findProtocol(protocol)?.version ?? null,
    rules: RULES_VERSION,
    prompt: isReferenceModel(model) ? null : PROMPT_HASH,
  };
  return (["protocol", "rules", "prompt"] as const).map(
    (part) =>
      versions[part] !== wanted[part] && [
        "wrong_version",
        `Its ${part} version is ${versions[part]}, and this release has ${wanted[part]}. It says that release ${versions.harness} played it.`,
      ],
  );
}

function gradeFinding(row: GameResult): Finding {
  const { side, status, result, forfeit } = row;
  if (status === "finished" && !result && !forfeit)
    return ["wrong_result", "It is finished, but has no result."];
  const table = tableOf(row);
  const { outcome, points } = gradeGame({ table, side, status, result, forfeit });
  const message = `It claims ${row.outcome} with ${row.points} points, but its status and result give ${outcome} with ${points}.`;
  return (outcome !== row.outcome || points !== row.points) && ["wrong_points", message];
}

async function ladderFindings(row: GameResult, grounds: Grounds): Promise<Finding[]> {
  if (row.protocol === null && row.track === null) return [];
  const { protocol, side, seed, opponent, first_seed = DEFAULT_FIRST_SEED } = row;
  const track = trackOf(row);
  if (!track?.sides.includes(side)) {
    return [
      [
        "wrong_scenario",
        `Protocol ${protocol} has no track ${row.track} that is played as ${side}.`,
      ],
    ];
  }
  const base = await grounds.ofTrack(track, seed).catch(errorMessage);
  if (typeof base === "string")
    return [["wrong_scenario", `Its scenario cannot be compared: ${base}`]];
  const aggression = opponent.entry ? null : track.aggression;
  const others = base.sides.flatMap(({ id }) =>
    id === side || aggression === null ? [] : [[id, aggression]],
  );
  const { hash } = grounds.setUp(base, {
    aggression: Object.fromEntries(others),
    turnLimit: row.limits.turns,
  });
  return [
    hash !== row.versions.scenario && [
      "wrong_scenario",
      `Its scenario is not that of track ${track.name} of protocol ${protocol}.`,
    ],
    opponent.aggression !== aggression && [
      "wrong_players",
      `Its opponent's aggression is ${opponent.aggression}, not ${aggression}.`,
    ],
    seed < first_seed && [
      "wrong_seed",
      `Its seed ${seed} lies before the first seed, ${first_seed}.`,
    ],
  ];
}

export async function rowFindings(row: GameResult, grounds: Grounds): Promise<Finding[]> {
  return [
    gameId(row) !== row.id && [
      "wrong_id",
      "Its id does not follow from its entry, scenario, opponent, limits, versions, side and seed.",
    ],
    ...versionFindings(row),
    gradeFinding(row),
    ...(await ladderFindings(row, grounds)),
  ];
}
