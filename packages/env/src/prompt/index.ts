/** The system prompt: the frozen briefing and API guide, and then the scenario's fixed facts. */
import { createHash } from "node:crypto";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { FIRST_PROMPT } from "@lgeneral-bench/scorer/internal";
import { type Legend, makeLegend } from "../text/legend.js";
import { offersWaiting, TOOLS } from "../tools.js";
import type { Variant } from "../variant.js";
import { BRIEFING, FLAG_RULES } from "./briefing.js";
import { formatFacts } from "./facts.js";
import { apiGuide, HTTP_GUIDE, ORDER_GUIDE, REMINDERS } from "./guide.js";

/** Raise it when the wording of the facts, the state or a tool's answer changes. */
const TEXT_VERSION = 2;

/** Each prompt that a release has had. Their games keep their tables, and still verify. */
export const EARLIER_PROMPTS: readonly string[] = [FIRST_PROMPT];

/** Names all that is frozen. It is the same for every scenario, and is in every result. */
export const PROMPT_HASH: string = createHash("sha256")
  .update(
    JSON.stringify([
      BRIEFING,
      FLAG_RULES,
      apiGuide({}, true),
      apiGuide({ notes: "off", odds: "off", moves: "off", history: 2 }, false),
      HTTP_GUIDE,
      ORDER_GUIDE,
      REMINDERS,
      TOOLS,
      TEXT_VERSION,
    ]),
  )
  .digest("hex")
  .slice(0, 12);

const prompts = new WeakMap<Legend, string>();

/** The same bytes for every seed and turn, so that a provider's cache can hold them. */
export function promptOf(legend: Legend): string {
  const prompt = prompts.get(legend) ?? formatPrompt(legend);
  prompts.set(legend, prompt);
  return prompt;
}

export function systemPrompt(scenario: Scenario, side: string, variant: Variant = {}): string {
  return formatPrompt(makeLegend(scenario, side, variant));
}

function formatPrompt(legend: Legend): string {
  const briefing = legend.variant.briefing?.text ?? BRIEFING;
  return [briefing, apiGuide(legend.variant, offersWaiting(legend)), formatFacts(legend)].join(
    "\n\n",
  );
}
