/** `ui` and `play`, which serve the web app. */
import type { Command } from "commander";
import type { PlayFlags } from "../actions/play.js";
import type { UiOptions } from "../actions/ui.js";
import { addModelOptions } from "../model-options.js";
import { addCommand, dataOption, wholeNumber } from "../usage.js";

function addServingOptions(command: Command): Command {
  return command
    .addOption(dataOption())
    .option(
      "--host <address>",
      "where to listen (default: 127.0.0.1); off loopback, a token is needed",
    )
    .option(
      "--port <port>",
      "the port (default: a free one, for ui the same each time)",
      wholeNumber(0, 65535),
    )
    .option("--no-open", "do not open a browser");
}

export function addWebCommands(program: Command): void {
  const ui = addCommand(
    program,
    "ui",
    "open the web app: runs, replays, models, play and the editor",
  );
  addServingOptions(ui).action(async (options: UiOptions) => {
    const { serveUi } = await import("../actions/ui.js");
    await serveUi(options);
  });

  const command = addCommand(program, "play", "play against a model, in the browser")
    .option("--model <model>", "your opponent: provider/id, or a built-in player", "bot/cpu")
    .option("--scenario <scenario>", "a name or a path", "Benchmark")
    .option("--side <side>", "the side that the model takes (default: the second)")
    .option("--seed <n>", "the dice's seed (default: a random one)", wholeNumber(0))
    .option("--verbose", "print the model's reasoning and calls, which show what it sees");
  addServingOptions(addModelOptions(command)).action(async (options: PlayFlags) => {
    const { play } = await import("../actions/play.js");
    await play(options);
  });
}
