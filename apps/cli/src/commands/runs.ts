/** The commands that play, control, join and check runs. */
import { type Command, InvalidArgumentError } from "commander";
import type { RunFlags } from "../actions/run.js";
import type { VerifyFlags } from "../actions/verify.js";
import type { WorkerFlags } from "../actions/worker.js";
import { addModelOptions } from "../model-options.js";
import {
  addCommand,
  amount,
  type CommonOptions,
  collect,
  dataOption,
  type PlayingFlags,
  wholeNumber,
} from "../usage.js";

const MAX_SEEDS = 100_000;

function shard(text: string): RunFlags["shard"] {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It must be I/N with I from 1 to N, such as 2/4.");
}

function seconds(text: string): number {
  const value = amount(text);
  if (value > 0 && value <= 1e6) return value;
  throw new InvalidArgumentError("It must be above 0, and at most 1000000.");
}

function dollars(text: string): PlayingFlags["budget"] {
  return /^none$/i.test(text.trim()) ? "none" : amount(text.replace(/^\$/, ""));
}

/** The flags that choose which games are played. */
export function addGameOptions(command: Command): Command {
  return command
    .option("--protocol <name>", "open (default), rated, operations, hard, fresh or pg")
    .option(
      "--games <n>",
      "how many games to play in rated (default: 40) or operations (24)",
      wholeNumber(1, 2000),
    )
    .option("--full", "the full table, 70 games, instead of the quick one, 14")
    .option("--n-arena <seeds>", "seeds for each side of each arena", wholeNumber(0, MAX_SEEDS))
    .option("--n-poland <seeds>", "seeds for each Poland track", wholeNumber(0, MAX_SEEDS))
    .option(
      "--track <name>",
      "only L1, L2, L3, poland-attack or poland-defense; repeatable",
      collect,
    )
    .option(
      "--scenario <name>",
      "a scenario's name or file, instead of a protocol; repeatable",
      collect,
    )
    .option(
      "--n-seeds <seeds>",
      "seeds for each side of --scenario (default: 1)",
      wholeNumber(1, MAX_SEEDS),
    )
    .option("--side <side>", "the side that the model plays (default: each)")
    .option("--seed <n>", "the first seed (default: 1)", wholeNumber(0))
    .option(
      "--opp <player>",
      "bot/cpu, bot/search, bot/master, bot/random, a model, or human; repeatable",
      collect,
    )
    .option("--aggression <k>", "the opponent's on --scenario, from -2 to 2", wholeNumber(-2, 2))
    .option("--turn-limit <turns>", "stop each game after so many turns", wholeNumber(0))
    .option("--turn-seconds <s>", "the model's time for a turn (default: 1800)", seconds)
    .option(
      "--variant <key=value>",
      "change what models are told: briefing=FILE, notes=off, odds=off, moves=off or history=TURNS; repeatable",
      collect,
    )
    .addOption(dataOption());
}

function addPlayingOptions(command: Command): Command {
  return command
    .option(
      "--budget <dollars>",
      "the most that the run may cost, over all its shards; none lifts it",
      dollars,
    )
    .option("--queue <url>", "play on workers, through this Redis")
    .option("--verbose", "show the models' reasoning and orders");
}

function addRunCommand(program: Command): void {
  const command = addCommand(
    program,
    "run [suite]",
    "play a protocol or a suite; again, to play what is missing",
  )
    .optionsGroup("Players:")
    .option(
      "--model <model...>",
      "provider/id, dummy/dummy or bot/NAME (default: the reference players)",
    )
    .option("--all-models [server]", "every chat model of a server, or of the one at --base-url")
    .option("--agent <kind>", "pi (default), or command")
    .option("--command <line>", "for --agent command: a shell command that plays")
    .option("--agent-version <text>", "its version, for changes beyond the files that it names")
    .option("--round-robin", "the models also play each other")
    .optionsGroup("Models:");
  addModelOptions(command)
    .option(
      "--load-context <tokens>",
      "load LM Studio's models with this context",
      wholeNumber(256),
    )
    .option("--load-profile <name>", "load them with this profile of the servers file")
    .optionsGroup("Games:");
  addGameOptions(command)
    .option("--smoke", "play one game for each model")
    .option("--shard <i/n>", "play only the I-th of N parts", shard)
    .option("--until-decided", "add seeds until a sequential test separates two models")
    .option("--max-games <n>", "the limit of that, for each model (default: 400)", wholeNumber(1))
    .optionsGroup("Running:")
    .option("--parallel <n>", "games at once", wholeNumber(1, 4096))
    .option("--sequential", "one game at a time, for honest timing")
    .option(
      "--outage-minutes <n>",
      "how long to wait for a server (default: 0, or 120 for a suite)",
      amount,
    )
    .option("--export-suite <file>", "write these games as a suite for any machine, and play none");
  addPlayingOptions(command).action(async (suite: string | undefined, flags: RunFlags) => {
    const { run } = await import("../actions/run.js");
    await run(suite, flags);
  });
}

const CONTROL_SUMMARIES = {
  pause: "pause a run or a game after the call in flight",
  resume: "go on with a run or a game",
  cancel: "stop a run or a game; its games stay owed",
  skip: "pass over a game, or a run's games in progress",
  retry: "play on the games that failed or were skipped; never a scored one",
} as const;

function addControlCommands(program: Command): void {
  addCommand(program, "status [id]", "show the runs, or one run or game")
    .option("--all", "list every game, and every finished run")
    .action(async (id: string | undefined, flags: CommonOptions & { all?: boolean }) => {
      const { status } = await import("../actions/status.js");
      await status(id, flags);
    });
  for (const name of ["pause", "resume", "cancel", "skip", "retry"] as const) {
    const command = addCommand(program, `${name} [id]`, CONTROL_SUMMARIES[name]);
    if (name === "resume" || name === "retry") addPlayingOptions(command).addOption(dataOption());
    command.action(async (id: string | undefined, flags: PlayingFlags) => {
      const { controlRuns } = await import("../actions/control.js");
      await controlRuns(name, id, flags);
    });
  }
}

export function addRunCommands(program: Command): void {
  addRunCommand(program);
  addControlCommands(program);

  addCommand(program, "worker", "play the games of runs that were started with --queue")
    .requiredOption("--queue <url>", "the Redis to take games from")
    .option(
      "--parallel <n>",
      "games at once on each server (default: its limit)",
      wholeNumber(1, 4096),
    )
    .option("--server <name>", "serve only this server or provider; repeatable", collect)
    .option("--base-url <url>", "an OpenAI-compatible server, to serve as the server named local")
    .option("--key-env <name>", "the variable that holds that server's key")
    .action(async (flags: WorkerFlags) => {
      const { worker } = await import("../actions/worker.js");
      await worker(flags);
    });

  addCommand(program, "merge <folders...>", "add other results folders to --dir").action(
    async (folders: string[], flags: CommonOptions) => {
      const { merge } = await import("../actions/merge.js");
      await merge(folders, flags);
    },
  );

  addCommand(program, "verify [folder]", "replay every game, and check that the results follow")
    .option("--seed-hash <hash>", "check the first seed against a hash that was published")
    .option("--new-seed", "print a new secret seed and its hash, and check nothing")
    .addOption(dataOption())
    .action(async (folder: string | undefined, flags: VerifyFlags) => {
      const { verify } = await import("../actions/verify.js");
      await verify({ ...flags, dir: folder ?? flags.dir });
    });

  addCommand(program, "where", "print every path in use, and that of the manual")
    .addOption(dataOption())
    .action(async (flags: CommonOptions & { data?: string }) => {
      const { where } = await import("../actions/where.js");
      await where(flags);
    });
}
