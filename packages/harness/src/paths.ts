/** Where the user's settings and a game's files are. It loads nothing heavy. */
export { configFolder, pricesPath } from "@lgeneral-bench/models/paths";
export { GAME_FILES } from "./game-files.js";
