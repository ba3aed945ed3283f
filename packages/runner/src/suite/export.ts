/** Makes a suite give the same games on any machine. */

import { existsSync } from "node:fs";
import { scenarioHash } from "@lgeneral-bench/scenarios/node";
import { Grounds } from "../plan/ground.js";
import { choiceOf, fullName, referenceName } from "../plan/player.js";
import type { Host } from "../play/host.js";
import { LocalHost, type LocalHostOptions } from "../play/local-host.js";
import { checkSuite } from "./files.js";
import { type Suite, type SuiteInput, type SuiteModel, suiteModelSchema } from "./schema.js";
import { pinBriefings } from "./variants.js";

/** Puts each scenario file into the suite, and notes the content of each that has a name. */
export async function pinScenarios(suite: Suite, grounds: Grounds): Promise<Suite> {
  const scenarios = [];
  for (const item of suite.scenarios) {
    if (item.protocol || typeof item.scenario === "object") {
      scenarios.push(item);
      continue;
    }
    const scenario = await grounds.ofItem(item);
    const isFile =
      item.scenario !== undefined && item.scenario !== scenario.name && existsSync(item.scenario);
    scenarios.push(
      isFile ? { ...item, scenario } : { ...item, scenario_hash: scenarioHash(scenario) },
    );
  }
  return { ...suite, scenarios };
}

/** Writes out the settings that the model has from this machine's catalogue or load profile. */
async function pinModel(model: SuiteModel, host: Host): Promise<SuiteModel> {
  if (!model.enabled || referenceName(fullName(model))) return model;
  const { tool_mode, context_length, sampling } = (await host.describe(choiceOf(model))).entry;
  const settings = { tool_mode, context_length: context_length ?? undefined };
  return suiteModelSchema.parse({
    ...model,
    ...settings,
    ...(Object.keys(sampling).length > 0 && { sampling }),
  });
}

export interface ExportOptions extends LocalHostOptions {
  /** An LGeneral data folder. */
  data?: string;
}

/** A copy that needs no file beside it, and takes no setting from another machine's servers. */
export async function exportSuite(input: SuiteInput, options: ExportOptions = {}): Promise<Suite> {
  const host = new LocalHost(options);
  const suite = await pinScenarios(pinBriefings(checkSuite(input)), new Grounds(options.data));
  const models = await Promise.all(suite.models.map((model) => pinModel(model, host)));
  const scenarios = await Promise.all(
    suite.scenarios.map(async (item) => {
      const named = item.opponent;
      if (named === undefined || (typeof named === "string" && referenceName(named))) return item;
      const model = typeof named === "string" ? { model: named, enabled: true } : named;
      return { ...item, opponent: await pinModel(model, host) };
    }),
  );
  return { ...suite, models, scenarios };
}
