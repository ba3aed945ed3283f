/** `board`, `compare`, `skills`, `export` and `submit`. */
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { addCommand, amount, collect, dataOption, wholeNumber } from "../usage.js";

/** Reads `a=1,b=2`. The scorer checks the names. */
function weights(text: string): Record<string, number> {
  const pairs = text.split(",").map((pair) => {
    const [name = "", value, ...rest] = pair.split("=");
    if (value !== undefined && rest.length === 0) return [name.trim(), amount(value)];
    throw new InvalidArgumentError("It must be NAME=NUMBER, with commas between several.");
  });
  return Object.fromEntries(pairs);
}

function trackWeightsOption(): Option {
  const help = "track weights in place of the protocol's, such as L1=0,L3=4";
  return new Option("--track-weights <list>", help).argParser(weights);
}

function protocolOption(): Option {
  return new Option("--protocol <name>", "only the games of this protocol");
}

export function addResultCommands(program: Command): void {
  addCommand(program, "board", "show the leaderboard, and write LEADERBOARD.md")
    .option("--brief", "only the rankings")
    .addOption(protocolOption())
    .option(
      "--weights <list>",
      "of the practical score (default: performance=60,reliability=25,speed=15)",
      weights,
    )
    .addOption(trackWeightsOption())
    .option("--site [folder]", "also write the static site (default: site/ in the results folder)")
    .option(
      "--paper [folder]",
      "also write LaTeX tables, SVG figures and a method (default: paper/ in the results folder)",
    )
    .option(
      "--min-score <score>",
      "exit 3 if --model has a lower score or level, or 1 if it owes games",
      amount,
    )
    .option("--model <entry>", "the entry that --min-score holds to it")
    .addOption(
      new Option("--table <name>", "for --min-score (default: the largest begun)").choices([
        "quick",
        "full",
      ]),
    )
    .action(async (options) => (await import("../actions/board.js")).board(options));

  addCommand(
    program,
    "compare",
    "tell which of two entries is better; with none, compare all pairs",
  )
    .argument("[a]", "a model, a display name, MODEL:THINKING or an entry's id")
    .argument("[b]", "the other; without it, A's variants are paired with their plain entry")
    .addOption(protocolOption())
    .addOption(trackWeightsOption())
    .action(async (a, b, options) =>
      (await import("../actions/compare.js")).compare(a, b, options),
    );

  addCommand(
    program,
    "skills",
    "tell where an entry gains and loses, from the games already played",
  )
    .argument("[entry]", "a model, a display name, MODEL:THINKING or an entry's id (default: all)")
    .addOption(protocolOption())
    .action(async (entry, options) =>
      (await import("../actions/skills.js")).skills(entry, options),
    );

  addCommand(program, "export", "print results as CSV, or games as chats to train on")
    .addArgument(
      new Argument("[rows]", "what each row is")
        .choices(["games", "turns", "orders", "skills", "entries", "tracks", "chats"])
        .default("games"),
    )
    .addOption(protocolOption())
    .option("--model <entry>", "only this entry")
    .option("--out <file>", "write to a file")
    .option(
      "--turns <n>",
      "chats: play so many new turns of --model (default: bot/master)",
      wholeNumber(1),
    )
    .option(
      "--scenario <name>",
      "with --turns: where, such as L1 or operations/4 (default: each rated level); repeatable",
      collect,
    )
    .option("--seed <n>", "with --turns: the first training seed (default: 1)", wholeNumber(0))
    .addOption(dataOption())
    .action(async (rows, options, command: Command) => {
      if (rows === "chats")
        return (await import("../actions/export-chats.js")).exportChats(options);
      const stray = ["turns", "scenario", "seed"].find((name) => name in options);
      if (stray) command.error(`error: --${stray} goes with export chats.`);
      await (await import("../actions/export.js")).exportRows(rows, options);
    });

  addCommand(program, "submit", "make a checked folder of your results for a public board")
    .option("--by <name>", "who sends them, as the board will show it")
    .option("--out <folder>", "the new folder, such as submissions/my-model")
    .option("--link <url>", "a page about you or the run")
    .option("--model <entry>", "only this entry")
    .addOption(protocolOption())
    .addOption(
      new Option(
        "--check <folders...>",
        "for a board's maintainer: check these submissions, and try merging them with --dir",
      ).conflicts(["by", "out", "link", "model", "protocol"]),
    )
    .action(async (options) => (await import("../actions/submit.js")).submit(options));
}
