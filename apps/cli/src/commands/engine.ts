/** `serve` and `sim`: the engine by itself. */
import { type Command, Option } from "commander";
import { addCommand, collect, dataOption, wholeNumber } from "../usage.js";

function addGameCommand(program: Command, name: string, summary: string, usual: string): Command {
  const control = `who plays each side, in order of play (default: ${usual})`;
  return addCommand(program, `${name} <scenario>`, summary)
    .addOption(new Option("--control <player>", control).argParser(collect))
    .option("--seed <n>", "the seed of the dice", wholeNumber(0), 1)
    .addOption(dataOption());
}

export function addEngineCommands(program: Command): void {
  addGameCommand(program, "serve", "serve one game to your own agent", "remote, then cpu")
    .option("--port <n>", "the port to listen on (default: any free one)", wholeNumber(0, 65535))
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--record <file>", "keep the game's record here, and go on from it if it exists")
    .action(async (scenario, options) =>
      (await import("../actions/engine.js")).serve(scenario, options),
    );

  addGameCommand(program, "sim", "play games between built-in players", "cpu")
    .option("--games <n>", "how many, on seeds counted up", wholeNumber(1, 100_000), 1)
    .action(async (scenario, options) =>
      (await import("../actions/engine.js")).sim(scenario, options),
    );
}
