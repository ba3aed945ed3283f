/** The system prompt: the frozen briefing and API guide, and then the scenario's fixed facts. */
import { createHash } from "node:crypto";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { legendOf } from "../text/legend.js";
import { TOOLS } from "../tools.js";
import { BRIEFING, FLAG_RULES } from "./briefing.js";
import { formatFacts } from "./facts.js";
import { API_GUIDE, HTTP_GUIDE, ORDER_GUIDE, REMINDERS } from "./guide.js";

/** Raise it when the wording of the facts, the state or a tool's answer changes. */
const TEXT_VERSION = 1;

/** Names all that is frozen. It is the same for every scenario, and is in every result. */
export const PROMPT_HASH: string = createHash("sha256")
  .update(
    JSON.stringify([
      BRIEFING,
      FLAG_RULES,
      API_GUIDE,
      HTTP_GUIDE,
      ORDER_GUIDE,
      REMINDERS,
      TOOLS,
      TEXT_VERSION,
    ]),
  )
  .digest("hex")
  .slice(0, 12);

/** The same bytes for every seed and turn, so that a provider's cache can hold them. */
export function systemPrompt(scenario: Scenario, side: string): string {
  return [BRIEFING, API_GUIDE, formatFacts(scenario, legendOf(scenario, side))].join("\n\n");
}
