/** The versions of the built-in players, as a game's identity holds them. */
import { playerVersions } from "@lgeneral-bench/launcher";
import type { GameResult } from "@lgeneral-bench/scorer";
import type { PlayerVersions } from "@lgeneral-bench/scorer/internal";

/** The names of the built-in players among a model, or several joined by `+`. */
function builtIn(model: string): string[] {
  return model.split("+").filter((name) => name.startsWith("bot/"));
}

function currentVersion(name: string): number {
  return playerVersions()[name.slice("bot/".length)] ?? 1;
}

/** Holds only those that are past their first version, so that no stored id depends on it. */
export function builtInVersions(model: string): PlayerVersions["players"] {
  const later = builtIn(model)
    .map((name) => [name, currentVersion(name)] as const)
    .filter(([, version]) => version > 1);
  return later.length > 0 ? Object.fromEntries(later) : undefined;
}

/** Each built-in player of a result, with the version that played and the one in this release. */
export function playedVersions(
  row: GameResult,
): { name: string; played: number; current: number }[] {
  return [row, row.opponent].flatMap(({ model, versions }) =>
    builtIn(model).map((name) => ({
      name,
      played: versions?.players?.[name] ?? 1,
      current: currentVersion(name),
    })),
  );
}
