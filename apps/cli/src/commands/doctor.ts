/** `doctor`. */

import type { Command } from "commander";
import type { DoctorOptions } from "../actions/doctor.js";
import { addModelOptions } from "../model-options.js";
import { addCommand, dataOption } from "../usage.js";

export function addDoctorCommand(program: Command): void {
  const command = addCommand(
    program,
    "doctor",
    "check the engine, game data, keys, servers and models",
  )
    .option("--model <model...>", "check these models, with one small tool call each")
    .addOption(dataOption());
  addModelOptions(command).action(async (options: DoctorOptions) => {
    const { doctor } = await import("../actions/doctor.js");
    await doctor(options);
  });
}
