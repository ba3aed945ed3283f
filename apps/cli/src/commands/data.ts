/** `data list`, `data show` and `data import`. */
import type { Command } from "commander";
import { addCommand, dataOption } from "../usage.js";

const actions = (): Promise<typeof import("../actions/data.js")> => import("../actions/data.js");

export function addDataCommands(program: Command): void {
  const data = program.command("data").description("list scenarios, and import game data");
  addCommand(data, "list", "show the scenarios that are playable here")
    .addOption(dataOption())
    .action(async (options) => (await actions()).list(options));
  addCommand(data, "show", "print any scenario as JSON, to edit or keep")
    .argument("<scenario>", "a name, or the path of a JSON or LGeneral file")
    .addOption(dataOption())
    .action(async (name, options) => (await actions()).show(name, options));
  addCommand(data, "import", "install your own Panzer General or LGeneral data")
    .argument("<path>", "pg-data.tar.gz, its unpacked folder, or a converted folder")
    .option("--data <folder>", "the data folder to install into (default: your user's)")
    .action(async (path, options) => (await actions()).importData(path, options));
}
