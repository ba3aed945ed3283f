/** `review`. */
import type { Command } from "commander";
import { addCommand } from "../usage.js";

export function addReviewCommand(program: Command): void {
  addCommand(program, "review", "show where a game was won or lost, and how much was luck")
    .argument("<game>", "a game's id or its start, or the path of its folder or record")
    .option("--side <side>", "whose points and turns (default: the model's)")
    .action(async (game, options) => (await import("../actions/review.js")).review(game, options));
}
