/** `ui` and `play`, which serve the web app. */
import type { Command } from "commander";
import { addModelOptions, type ModelOptions } from "../model-options.js";
import { addCommand, type CommonOptions, dataOption, wholeNumber } from "../usage.js";

export interface UiOptions extends CommonOptions {
  data?: string;
  host?: string;
  port?: number;
  /** False after `--no-open`. */
  open?: boolean;
}

export interface PlayFlags extends UiOptions, ModelOptions {
  model: string;
  scenario: string;
  /** The model's. */
  side?: string;
  seed?: number;
  verbose?: boolean;
}

function addServingOptions(command: Command): Command {
  return command
    .addOption(dataOption())
    .option(
      "--host <address>",
      "where to listen (default: 127.0.0.1); off loopback, a token is needed",
    )
    .option("--port <port>", "the port (default: any free one)", wholeNumber(0, 65535))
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
