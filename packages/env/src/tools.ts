/** The three tools as a model is told of them. Like the prompt, this is frozen. */
import { ORDER_TYPES } from "./arguments.js";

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
  {
    name: "end_turn",
    description: "End your turn, leaving notes for your next one.",
    parameters: { type: "object", properties: { notes: { type: "string" } } },
  },
];
