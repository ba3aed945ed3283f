/**
 * Plays the reference players through the full table, and writes the games that ship with the
 * scorer, their skills and the notebook's sample. Run it, as `npm run reference`, after any change to the rules,
 * a built-in player or a ladder scenario.
 */
import { writeFile } from "node:fs/promises";
import { runSuite, suiteFromFlags } from "@lgeneral-bench/runner";
import { readSkills } from "@lgeneral-bench/runner/internal/orders";
import {
  type GameResult,
  PROTOCOLS,
  type Protocol,
  protocolGames,
  TABLE_SEEDS,
} from "@lgeneral-bench/scorer";
import {
  FACT_NAMES,
  REFERENCE_MODELS,
  type ReferenceGame,
  type SkillProfile,
} from "@lgeneral-bench/scorer/internal";
import { inScratch } from "../src/support/measure.js";

const PLAYERS = [...REFERENCE_MODELS];
/** Protocol pg needs data that is not free. */
const SHIPPED = [PROTOCOLS.open, PROTOCOLS.hard, PROTOCOLS.fresh];
const GENERATED = new URL("../../packages/scorer/src/reference.generated.ts", import.meta.url);
const SAMPLE = new URL("../../notebooks/sample/results.jsonl", import.meta.url);

const SKILLS = new URL("../../packages/runner/src/orders/reference.generated.ts", import.meta.url);
/** Those whose skills stand beside every entry's. */
const MODELS_OF_SKILL = ["bot/cpu", "bot/search", "bot/master"];

/** By protocol, player and skill. */
const skills: Record<string, Record<string, object>> = {};

function ratesOf(profiles: readonly SkillProfile[]): Record<string, object> {
  const byPlayer = MODELS_OF_SKILL.map((model) => {
    const own = profiles.find((profile) => profile.model === model)?.skills ?? [];
    return [
      model,
      Object.fromEntries(
        own.map(({ skill, rate }) => [skill, rate && Number(rate.mean.toFixed(3))]),
      ),
    ];
  });
  return Object.fromEntries(byPlayer);
}

/** Each player's games, in the protocol's order. */
async function play(protocol: Protocol): Promise<GameResult[][]> {
  const suite = suiteFromFlags({ model: PLAYERS, protocol: protocol.name, full: true });
  const results = await inScratch(async (dir) => {
    const { results } = await runSuite({ dir, suite, servers: [] });
    skills[protocol.name] = ratesOf(await readSkills(dir, results));
    return results;
  });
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
skills.rated = await inScratch(async (dir) => {
  const suite = suiteFromFlags({ model: MODELS_OF_SKILL, protocol: "rated" });
  return ratesOf(await readSkills(dir, (await runSuite({ dir, suite, servers: [] })).results));
});
await writeFile(
  GENERATED,
  `/** Written by \`npm run reference\` from real games. Do not edit. */
import type { ReferenceTable } from "./reference.js";

export const REFERENCE: readonly ReferenceTable[] = [\n${tables.join("")}];\n`,
);
await writeFile(
  SKILLS,
  `/** Written by \`npm run reference\` from real games. Do not edit. */
import type { SkillName } from "@lgeneral-bench/scorer/internal";

/** The built-in players' mistakes per opportunity over a full table or run, by protocol and player. */
export const REFERENCE_SKILLS: Record<string, Record<string, Record<SkillName, number | null>>> = ${JSON.stringify(skills, null, 2)};\n`,
);
