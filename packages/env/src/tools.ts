/** The three tools as a model is told of them. Like the prompt, this is frozen. */
import { ORDER_TYPES } from "./arguments.js";
import type { Legend } from "./text/legend.js";

export interface ToolSpec {
  name: "get_state" | "act" | "end_turn";
  description: string;
  /** JSON Schema, of the plain kind that every provider takes. */
  parameters: { type: "object"; properties: Record<string, object>; required?: string[] };
}

const hex = { type: "array", items: { type: "integer" } };
const layer = { type: "string", enum: ["ground", "air"] };

export const TOOLS: readonly ToolSpec[] = [
  {
    name: "get_state",
    description: "Show the whole state, one unit in detail, or a map of an area.",
    parameters: {
      type: "object",
      properties: { unit: hex, area: hex, radius: { type: "integer" } },
    },
  },
  {
    name: "act",
    description: "Play a list of orders, in sequence. Hexes are [x,y].",
    parameters: {
      type: "object",
      properties: {
        actions: {
          type: "array",
          items: {
            type: "object",
            properties: {
              type: { type: "string", enum: ORDER_TYPES },
              unit: hex,
              to: hex,
              target: hex,
              layer,
              target_layer: layer,
              to_layer: layer,
              unit_type: { type: "string" },
              transport: { type: "string" },
              id: { type: "integer" },
              strength: { type: "integer" },
            },
            required: ["type"],
          },
        },
      },
      required: ["actions"],
    },
  },
  endTurnTool({ notes: true, until: false }),
];

export const TOOL_NAMES: readonly string[] = TOOLS.map(({ name }) => name);

export function endTurnTool({ notes, until }: { notes: boolean; until: boolean }): ToolSpec {
  return {
    name: "end_turn",
    description: notes ? "End your turn, leaving notes for your next one." : "End your turn.",
    parameters: {
      type: "object",
      properties: {
        ...(notes && { notes: { type: "string" } }),
        ...(until && { until: { type: "integer" } }),
      },
    },
  };
}

/** Waiting is offered where the weather to come is known, as only then can a wait be planned. */
export function offersWaiting({ scenario }: Pick<Legend, "scenario">): boolean {
  return scenario.forecast !== undefined;
}

export function toolsOf(legend: Pick<Legend, "scenario" | "variant">): readonly ToolSpec[] {
  const offers = { notes: !legend.variant.notes, until: offersWaiting(legend) };
  return offers.notes && !offers.until ? TOOLS : TOOLS.with(-1, endTurnTool(offers));
}
