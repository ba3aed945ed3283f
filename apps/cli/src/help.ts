/** `--help` lists the commands by the job that they do. */
import type { Command } from "commander";

const LAST_JOB = "Find your way:";
const JOBS: Record<string, readonly string[]> = {
  "Rate a model:": ["doctor", "plan", "run"],
  "Read the results:": ["board", "compare", "skills", "review", "export", "ui"],
  "Control a long run:": ["status", "pause", "resume", "cancel", "skip", "retry", "worker"],
  "Check and publish:": ["verify", "merge", "submit"],
  "Write an agent:": ["serve", "mcp"],
  "Try scenarios:": ["play", "sim", "data"],
  [LAST_JOB]: ["where"],
};

const EXAMPLE = `
To rate a built-in player, with no key:
  lgeneral-bench run --protocol rated --model bot/cpu`;

/** Call it once every command has been added. */
export function groupByJob(program: Command): void {
  const order = Object.values(JOBS).flat();
  const commands = program.commands as Command[];
  commands.sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
  for (const [job, names] of Object.entries(JOBS)) {
    for (const command of commands) if (names.includes(command.name())) command.helpGroup(job);
  }
  program
    .commandsGroup(LAST_JOB)
    .helpCommand("help [command]", "show a command's flags")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", EXAMPLE);
}
