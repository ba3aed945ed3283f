/** The `lgeneral-bench` command: declares the commands, and turns errors into exit codes. */
import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addDataCommands } from "./commands/data.js";
import { addDoctorCommand } from "./commands/doctor.js";
import { addEngineCommands } from "./commands/engine.js";
import { addMcpCommand } from "./commands/mcp.js";
import { addPlanCommand } from "./commands/plan.js";
import { addResultCommands } from "./commands/results.js";
import { addReviewCommand } from "./commands/review.js";
import { addRunCommands } from "./commands/runs.js";
import { addWebCommands } from "./commands/web.js";
import { groupByJob } from "./help.js";
import { EXIT, reportError, watchOutput } from "./output.js";

const program = new Command("lgeneral-bench")
  .description(manifest.description)
  .version(manifest.version)
  .exitOverride();

addRunCommands(program);
addPlanCommand(program);
addResultCommands(program);
addReviewCommand(program);
addWebCommands(program);
addEngineCommands(program);
addMcpCommand(program);
addDataCommands(program);
addDoctorCommand(program);
groupByJob(program);

watchOutput();
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
  else process.exitCode = reportError(error);
}
