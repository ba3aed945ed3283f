/** Validates whole scenarios: the schema, then the references within. */
import { CodedError } from "@lgeneral-bench/core";
import { parseJsonFile } from "./json-file.js";
import { defaultPoints } from "./points.js";
import { checkValue, formatProblems, type Problem } from "./problems.js";
import { referenceProblems } from "./references.js";
import { type Scenario, scenarioSchema } from "./schema.js";

const checkedScenarioSchema = scenarioSchema
  .superRefine(
    (scenario, context) => {
      for (const { path, message } of referenceProblems(scenario)) {
        context.addIssue({ code: "custom", path: [...path], message });
      }
    },
    { when: ({ issues }) => issues.length === 0 },
  )
  .transform(({ $schema: _, ...scenario }): Scenario => {
    const points = scenario.points ?? structuredClone(defaultPoints(scenario));
    return points ? { ...scenario, points } : scenario;
  });

/** Validates a scenario and fills in its defaults. `source` opens each line of the error. */
export function parseScenario(value: unknown, source = "scenario"): Scenario {
  const checked = checkValue(value, checkedScenarioSchema);
  if ("value" in checked) return checked.value;
  throw new CodedError(
    "invalid_scenario",
    formatProblems(checked.problems, () => source),
  );
}

/** The same for the text of a JSON file, with the line and column of each fault. */
export function parseScenarioFile(text: string, fileName: string): Scenario {
  return parseJsonFile(text.normalize(), checkedScenarioSchema, fileName);
}

/** What `parseScenario` would refuse, as data for an editor; empty for a valid scenario. */
export function scenarioProblems(value: unknown): Problem[] {
  const checked = checkValue(value, checkedScenarioSchema);
  return "problems" in checked ? checked.problems : [];
}
