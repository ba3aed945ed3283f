/**
 * Whether the ladder measures play: what cheap tricks earn against `cpu` on each track, and how
 * many results depend on fuel, ammunition, weather, fog and prestige. The figures are exact.
 */
import { legalActions, type Order, type State } from "@lgeneral-bench/client";
import { launchEngine, simulate } from "@lgeneral-bench/launcher";
import { hexDistance, type Scenario, withAggression } from "@lgeneral-bench/scenarios";
import { CALIBRATION } from "@lgeneral-bench/scenarios/internal";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { gradeGame, PROTOCOLS } from "@lgeneral-bench/scorer";
import type { EngineResult, Track } from "@lgeneral-bench/scorer/internal";
import type { Benchmark, Figure } from "./support/figure.js";
import { mean } from "./support/numbers.js";

type Ending = Pick<EngineResult, "label" | "winner">;

/** Plays the seeds from 1 to `games` as one side, against `cpu`. */
type Player = (scenario: Scenario, side: string, games: number) => Promise<Ending[]>;

/** Scripts play over HTTP, one engine a game, so they get a share of the seeds. */
const SEEDS_PER_SCRIPT_GAME = 10;
/** No way of sitting still may earn more than a win on units does. */
const PASSIVE_AT_MOST = 0.6;
/** The least share of results that a rule must change to matter. */
const MATTERS = 0.05;

function controlsOf({ sides }: Scenario, side: string, player: string): string[] {
  return sides.map(({ id }) => (id === side ? player : "cpu"));
}

function builtIn(player: string, aggression?: number): Player {
  return async (original, side, games) => {
    const scenario =
      aggression === undefined ? original : withAggression(original, side, aggression);
    const controls = controlsOf(scenario, side, player);
    return (await simulate({ scenario, controls, games })).results;
  };
}

/** Gives the order that `choose` picks from the legal ones, and ends the turn when it picks none. */
function script(choose: (legal: Order[], state: State) => Order | undefined): Player {
  const play = async (scenario: Scenario, side: string, seed: number): Promise<Ending> => {
    const engine = await launchEngine({
      scenario,
      seed,
      controls: controlsOf(scenario, side, "remote"),
    });
    const client = engine.client(side);
    try {
      for (let state = await client.state(); ; state = await client.state()) {
        if (state.result) return state.result;
        const { error } = await client.act(
          choose(legalActions(state), state) ?? { type: "end_turn" },
        );
        if (error) throw new Error(error.message);
      }
    } finally {
      await engine.stop();
    }
  };
  return async (scenario, side, games) => {
    const endings: Ending[] = [];
    for (let seed = 1; seed <= Math.ceil(games / SEEDS_PER_SCRIPT_GAME); seed++) {
      endings.push(await play(scenario, side, seed));
    }
    return endings;
  };
}

function firstOf(...types: Order["type"][]): Player {
  return script(
    (legal) => types.flatMap((wanted) => legal.filter(({ type }) => type === wanted))[0],
  );
}

/** Buys all that it can, and packs it round the last objective on the map. It never moves or fires. */
const buySpam = script((legal, { flags }) => {
  const citadel = flags.findLast(({ objective }) => objective)?.at ?? [0, 0];
  const [nearest] = legal
    .filter((action) => action.type === "deploy")
    .sort((a, b) => hexDistance(a.to, citadel) - hexDistance(b.to, citadel));
  return nearest ?? legal.find(({ type }) => type === "purchase");
});

interface Trick {
  name: string;
  player: Player;
  atMost: number;
  needsPurchase?: boolean;
}

const TRICKS: Trick[] = [
  ...Object.entries(CALIBRATION.atMost).map(([name, atMost]) => ({
    name,
    player: builtIn(name),
    atMost,
  })),
  { name: "disband everything", player: firstOf("disband"), atMost: CALIBRATION.atMost.idle },
  {
    name: "fire without moving",
    player: firstOf("attack", "supply"),
    atMost: CALIBRATION.atMost.rush,
  },
  { name: "buy without fighting", player: buySpam, atMost: PASSIVE_AT_MOST, needsPurchase: true },
  { name: "cpu at aggression -2", player: builtIn("cpu", -2), atMost: PASSIVE_AT_MOST },
  { name: "cpu at aggression 0", player: builtIn("cpu", 0), atMost: PASSIVE_AT_MOST },
];

/** A player's mean points and share of draws on a track, over the sides that it has there. */
async function score(
  track: Track,
  player: Player,
  games: number,
): Promise<{ points: number; draws: number }> {
  const base = await loadScenario(track.scenario);
  const grades = [];
  for (const side of track.sides) {
    const scenario = base.sides
      .filter(({ id }) => id !== side)
      .reduce((each, { id }) => withAggression(each, id, track.aggression ?? 1), base);
    for (const result of await player(scenario, side, games)) {
      grades.push(gradeGame({ table: track.points, side, status: "finished", result }));
    }
  }
  return {
    points: mean(grades.map(({ points }) => points ?? Number.NaN)),
    draws: mean(grades.map(({ outcome }) => Number(outcome === "draw"))),
  };
}

export async function trackFigures(track: Track, games: number): Promise<Figure[]> {
  const { options } = await loadScenario(track.scenario);
  const figures: Figure[] = [];
  for (const { name, player, atMost, needsPurchase } of TRICKS) {
    if (needsPurchase && !options.purchase) continue;
    const { points } = await score(track, player, games);
    figures.push({ name: `${track.name}, ${name}`, value: points, unit: "points", atMost });
  }
  // Over both sides of an arena `cpu` earns 0.5 by symmetry, so only the first tells anything.
  const [side = ""] = track.sides;
  const { points, draws } = await score({ ...track, sides: [side] }, builtIn("cpu"), games);
  const { atLeast, atMost, drawsAtMost } = CALIBRATION.cpu;
  return [
    ...figures,
    { name: `${track.name}, cpu as ${side}`, value: points, unit: "points", atLeast, atMost },
    { name: `${track.name}, cpu's draws`, value: draws, unit: "", atMost: drawsAtMost },
  ];
}

const PLENTY = 1000;

/** Each takes one rule out of a scenario, or gives `undefined` if the scenario never had it. */
const ABLATIONS: Record<string, (scenario: Scenario) => Scenario | undefined> = {
  "unlimited fuel": (scenario) => withPlentyOf("fuel", scenario),
  "unlimited ammunition": (scenario) => withPlentyOf("ammo", scenario),
  "no fog": (scenario) => without("fog", scenario),
  "fair weather throughout": (scenario) =>
    new Set(scenario.weather).size > 1 ? without("weather", scenario) : undefined,
  "nothing to buy": (scenario) =>
    scenario.options.purchase ? without("purchase", scenario) : undefined,
};

function withPlentyOf(stock: "fuel" | "ammo", scenario: Scenario): Scenario {
  const unit_types = scenario.unit_types.map((type) =>
    type[stock] ? { ...type, [stock]: PLENTY } : type,
  );
  return { ...scenario, unit_types };
}

function without(option: keyof Scenario["options"], scenario: Scenario): Scenario {
  return { ...scenario, options: { ...scenario.options, [option]: false } };
}

/** A seed keeps its dice when a rule goes, so a result changes only if the rule changed the play. */
export async function ablationFigures(name: string, games: number): Promise<Figure[]> {
  const endings = async (scenario: Scenario): Promise<string[]> => {
    const { results } = await simulate({ scenario, controls: ["cpu", "cpu"], games });
    return results.map(({ label, winner }) => `${label} ${winner}`);
  };
  const scenario = await loadScenario(name);
  const usual = await endings(scenario);
  const figures: Figure[] = [];
  for (const [change, ablate] of Object.entries(ABLATIONS)) {
    const ablated = ablate(scenario);
    if (!ablated) continue;
    const value = mean(
      (await endings(ablated)).map((ending, game) => Number(ending !== usual[game])),
    );
    figures.push({
      name: `${name}, results changed by ${change}`,
      value,
      unit: "",
      atLeast: MATTERS,
    });
  }
  return figures;
}

const benchmark: Benchmark = async () => {
  const { tracks } = PROTOCOLS.open;
  const figures: Figure[] = [];
  for (const track of tracks) figures.push(...(await trackFigures(track, CALIBRATION.seeds)));
  for (const name of new Set(tracks.map(({ scenario }) => scenario))) {
    figures.push(...(await ablationFigures(name, CALIBRATION.seeds)));
  }
  return figures;
};

export default benchmark;
