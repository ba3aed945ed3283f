/** `doctor`: prints each check of the set-up as it is made. */
import { checkSetup, type SetupCheck } from "@lgeneral-bench/runner/doctor";
import type { ModelOptions } from "../model-options.js";
import { EXIT, print } from "../output.js";
import type { CommonOptions } from "../usage.js";
import { endpointFromFlags, patienceFromFlags, settingsFromFlags } from "./model-flags.js";

export interface DoctorOptions extends CommonOptions, ModelOptions {
  model?: string[];
  data?: string;
}

export async function doctor(options: DoctorOptions): Promise<void> {
  const { ok, checks, models, wrongUsage } = await checkSetup({
    dir: options.dir,
    data: options.data,
    models: options.model,
    settings: settingsFromFlags(options),
    endpoint: endpointFromFlags(options),
    patience: patienceFromFlags(options),
    onCheck: options.json ? undefined : (check) => console.log(formatCheck(check)),
  });
  const hint = models.length === 0 ? " To try a model, add --model provider/id." : "";
  print(options, { ok, checks }, () => (ok ? `Ready.${hint}` : "Not ready: see FAILED above."));
  if (!ok) process.exitCode = wrongUsage ? EXIT.usage : EXIT.failed;
}

/** Servers choose the names of their models, so nothing in a line may steer the terminal. */
function formatCheck({ status, name, message }: SetupCheck): string {
  const line = `${(status === "failed" ? "FAILED" : status).padEnd(8)}${name}: ${message}`;
  return line.replace(/[^\P{Cc}\n]/gu, " ").replaceAll("\n", `\n${" ".repeat(8)}`);
}
