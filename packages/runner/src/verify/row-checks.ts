/** Checks a result against its protocol and the scorer, without its record. */

import { errorMessage } from "@lgeneral-bench/core";
import { PROMPT_HASH } from "@lgeneral-bench/env";
import { EARLIER_PROMPTS } from "@lgeneral-bench/env/internal";
import { RULES_VERSION } from "@lgeneral-bench/launcher";
import { type GameResult, gradeGame, type PointsTable } from "@lgeneral-bench/scorer";
import {
  type AdaptiveProtocol,
  DEFAULT_FIRST_SEED,
  findProtocol,
  isAdaptive,
  isReferenceModel,
  pointsTableOf,
  trackOf,
} from "@lgeneral-bench/scorer/internal";
import { groundOfLevel } from "../plan/climb.js";
import { gameId } from "../plan/game.js";
import type { Grounds } from "../plan/ground.js";
import { playedVersions } from "../plan/versions.js";
import type { Finding } from "./failure.js";

export function tableOf(row: GameResult): PointsTable | null {
  return trackOf(row)?.points ?? row.points_table ?? pointsTableOf(row.scenario);
}

function versionFindings({ versions, protocol, model }: GameResult): Finding[] {
  const prompt = EARLIER_PROMPTS.find((earlier) => earlier === versions.prompt) ?? PROMPT_HASH;
  const wanted = {
    protocol: findProtocol(protocol)?.version ?? null,
    rules: RULES_VERSION,
    prompt: isReferenceModel(model) ? null : prompt,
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

/** That the level is the right one is checked with the entry's other games. */
async function levelFindings(
  row: GameResult,
  { name, scale }: AdaptiveProtocol,
  grounds: Grounds,
): Promise<Finding[]> {
  const level = scale.levels[(row.level ?? 0) - 1];
  const place = `${scale.unit} ${row.level} of protocol ${name}`;
  if (!level) return [["wrong_level", `There is no ${place}.`]];
  const ground = await groundOfLevel(grounds, level, row.seed, row.side).catch(errorMessage);
  if (typeof ground === "string")
    return [["wrong_scenario", `Its scenario cannot be compared: ${ground}`]];
  return [
    ground.hash !== row.versions.scenario && [
      "wrong_scenario",
      `Its scenario is not that of ${place}.`,
    ],
    row.opponent.model !== level.opponent && [
      "wrong_players",
      `Its opponent is ${row.opponent.model}, and that of ${place} is ${level.opponent}.`,
    ],
  ];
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
  const known = findProtocol(protocol);
  if (isAdaptive(known)) return levelFindings(row, known, grounds);
  const base = await grounds.ofTrack(track, seed).catch(errorMessage);
  if (typeof base === "string")
    return [["wrong_scenario", `Its scenario cannot be compared: ${base}`]];
  const aggression = opponent.entry ? null : (track.aggression ?? null);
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
    row.level !== undefined &&
      !findProtocol(row.protocol)?.scale && [
        "wrong_level",
        "It has a level, but its protocol has none.",
      ],
    ...versionFindings(row),
    ...playedVersions(row).map(
      ({ name, played, current }): Finding =>
        played > current && [
          "wrong_version",
          `It has version ${played} of ${name}, and this release has ${current}. Upgrade LGeneral-bench.`,
        ],
    ),
    gradeFinding(row),
    ...(await ladderFindings(row, grounds)),
  ];
}
