/**
 * Plays the reference players through the full table, and writes the games that ship with the
 * scorer and the notebook's sample. Run it, as `npm run reference`, after any change to the rules,
 * a built-in player or a ladder scenario.
 */
import { writeFile } from "node:fs/promises";
import { runSuite, suiteFromFlags } from "@lgeneral-bench/runner";
import {
  FACT_NAMES,
  type GameResult,
  PROTOCOLS,
  type Protocol,
  protocolGames,
  REFERENCE_MODELS,
  type ReferenceGame,
  TABLE_SEEDS,
} from "@lgeneral-bench/scorer";
import { inScratch } from "../src/support/measure.js";

const PLAYERS = [...REFERENCE_MODELS];
/** Protocol pg needs data that is not free. */
const SHIPPED = [PROTOCOLS.open, PROTOCOLS.hard, PROTOCOLS.fresh];
const GENERATED = new URL("../../packages/scorer/src/reference.generated.ts", import.meta.url);
const SAMPLE = new URL("../../notebooks/sample/results.jsonl", import.meta.url);

/** Each player's games, in the protocol's order. */
async function play(protocol: Protocol): Promise<GameResult[][]> {
  const suite = suiteFromFlags({ model: PLAYERS, protocol: protocol.name, full: true });
  const { results } = await inScratch((dir) => runSuite({ dir, suite, servers: [] }));
  return PLAYERS.map((model) =>
    protocolGames(protocol, TABLE_SEEDS.full).map(({ track, side, seed }) => {
      const game = results.find(
        (r) => r.model === model && r.track === track.name && r.side === side && r.seed === seed,
      );
      if (game?.result) return game;
      throw new Error(`${model} did not finish ${track.name} as ${side} on seed ${seed}.`);
    }),
  );
}

function pack({ result, luck_adjusted_points: adjusted }: GameResult): ReferenceGame {
  const { label = "", winner = null, turn = 0, sides = {} } = result ?? {};
  const facts = (side: string): number[] => FACT_NAMES.map((fact) => sides[side]?.[fact] ?? 0);
  const game = [label, winner, turn, facts("axis"), facts("allies")] as const;
  return adjusted === undefined ? game : [...game, adjusted];
}

function lines(values: readonly unknown[], indent: string): string {
  return values.map((value) => `${indent}${JSON.stringify(value)},\n`).join("");
}

function tableSource(protocol: Protocol, byPlayer: readonly GameResult[][]): string {
  const [first = []] = byPlayer;
  const hashes = first.map(({ versions }) => versions.scenario);
  const players = byPlayer.map(
    (games) => `      "${games[0]?.model}": [\n${lines(games.map(pack), "        ")}      ],\n`,
  );
  return `  {
    protocol: "${protocol.name}",
    version: ${protocol.version},
    rules: ${first[0]?.versions.rules},
    scenarios: [\n${lines(hashes, "      ")}    ],
    games: {\n${players.join("")}    },
  },\n`;
}

const tables: string[] = [];
for (const protocol of SHIPPED) {
  const byPlayer = await play(protocol);
  tables.push(tableSource(protocol, byPlayer));
  if (protocol === PROTOCOLS.open) {
    await writeFile(
      SAMPLE,
      byPlayer
        .flat()
        .map((game) => `${JSON.stringify(game)}\n`)
        .join(""),
    );
  }
  console.error(`Played protocol ${protocol.name}.`);
}
await writeFile(
  GENERATED,
  `/** Written by \`npm run reference\` from real games. Do not edit. */
import type { ReferenceTable } from "./reference.js";

export const REFERENCE: readonly ReferenceTable[] = [\n${tables.join("")}];\n`,
);
