/** Sets up, then runs the command given as arguments with the workspace's tools on the PATH. */
import { setUp } from "./setup.js";
import { run } from "./shell.js";

await setUp();
if (process.argv.length > 2) run(process.argv.slice(2), { stdio: "inherit" });
