/**
 * Notices an edit to an operation. The solver's verdicts end games, and they are exact only for
 * what the generator makes. This guards against accidents; against cheats, `verify` makes it again.
 */
import { stringify } from "safe-stable-stringify";
import type { Scenario } from "../schema.js";

/** FNV-1a, of all but the words and what a run may set. */
function checksumOf(scenario: Scenario): string {
  const proved = {
    ...scenario,
    ...{ $schema: undefined, name: "", description: "", credit: "", turn_limit: undefined },
    sides: scenario.sides.map((side) => ({ ...side, aggression: 0 })),
    operation: { ...scenario.operation, seal: "" },
  };
  const text = stringify(proved) ?? "";
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(16);
}

export function sealed(scenario: Scenario): Scenario {
  const { operation } = scenario;
  return { ...scenario, operation: operation && { ...operation, seal: checksumOf(scenario) } };
}

export function isSealBroken(scenario: Scenario): boolean {
  return scenario.operation !== undefined && scenario.operation.seal !== checksumOf(scenario);
}
