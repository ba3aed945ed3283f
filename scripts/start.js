/** `npm start -- ARGS`: sets up, then is `lgeneral-bench ARGS`, by default `lgeneral-bench run`. */
import { setUp } from "./setup.js";

await setUp();
if (process.argv.length === 2) process.argv.push("run");
// npm has moved to the repository's root, but paths are meant from where it was called.
process.chdir(process.env.INIT_CWD ?? ".");
await import(new URL("../apps/cli/dist/main.js", import.meta.url).href);
