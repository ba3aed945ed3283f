/** `plan`. */
import type { Amount } from "@lgeneral-bench/runner/internal";
import { type Command, InvalidArgumentError } from "commander";
import { addCommand, amount, collect, dataOption, wholeNumber } from "../usage.js";

/** Reads `0.1`, `0.1points`, `2 levels` or `1size`. */
function amountWithUnit(text: string): Amount {
  const [, number, unit] =
    /^\s*±?([\d.]+)\s*(point|level|size)?s?\s*$/i.exec(text.toLowerCase()) ?? [];
  if (number === undefined)
    throw new InvalidArgumentError("It must be such as 0.1, 0.1points, 2levels or 1size.");
  const value = amount(number);
  return unit ? { value, unit: unit === "point" ? "points" : (unit as Amount["unit"]) } : { value };
}

export function addPlanCommand(program: Command): void {
  addCommand(
    program,
    "plan",
    "say what a question would cost in games, dollars and hours; plays nothing",
  )
    .requiredOption("--model <models...>", "as for run, or entries in the results folder")
    .option(
      "--gap <size>",
      "the difference to detect, such as 0.1 (points) or 2levels",
      amountWithUnit,
    )
    .option("--interval <size>", "or the ± to reach for each model", amountWithUnit)
    .option("--budget <dollars>", "or the most to spend, for all models together", amount)
    .option("--power <chance>", "the chance of detecting the gap (default: 0.8)", amount)
    .option("--protocol <name>", "only this protocol; repeatable", collect)
    .option("--parallel <n>", "games at once (default: each server's)", wholeNumber(1, 4096))
    .addOption(dataOption())
    .action(async (options) => (await import("../actions/plan.js")).plan(options));
}
