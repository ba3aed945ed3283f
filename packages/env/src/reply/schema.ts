/** The JSON Schema of a reply that is nothing but calls. It knows their shape, and nothing of the position. */
import { ORDER_FIELDS } from "../arguments.js";

interface Schema {
  type?: string;
  enum?: readonly string[];
  properties?: Record<string, Schema>;
  required?: readonly string[];
  items?: Schema;
}

/**
 * A model that cannot stop would fill its context with one list. These limits cost no model an order,
 * since a turn may have any number of calls.
 */
const MOST_CALLS = 3;
const MOST_ORDERS = 24;
const HEX = {
  type: "array",
  items: { type: "integer", minimum: 0, maximum: 999 },
  minItems: 2,
  maxItems: 2,
};

/**
 * `{"calls": [{"name", "arguments"}]}`, for a server's structured output. With `nullable`, a field
 * that may be left out is required and may be null instead, as OpenAI demands.
 */
export function replySchema(
  tools: readonly { name: string; parameters: object }[],
  { nullable = false } = {},
): object {
  function closed(properties: Record<string, object>, required: readonly string[]): object {
    const fields = Object.entries(properties).map(([name, field]) => [
      name,
      nullable && !required.includes(name) ? { anyOf: [field, { type: "null" }] } : field,
    ]);
    return {
      type: "object",
      properties: Object.fromEntries(fields),
      required: nullable ? Object.keys(properties) : required,
      additionalProperties: false,
    };
  }

  function exact(schema: Schema): object {
    const { properties, required = [], items } = schema;
    if (properties) {
      const fields = Object.entries(properties).map(([name, field]) => [name, exact(field)]);
      return closed(Object.fromEntries(fields), required);
    }
    if (items?.type === "integer") return HEX;
    const orders = items?.properties;
    if (!orders) return schema;
    const anyOf = (orders.type?.enum ?? []).map((type) => order(type, orders));
    return { type: "array", items: { anyOf }, minItems: 1, maxItems: MOST_ORDERS };
  }

  /** Each type of order has its own fields, where the tool lists those of all. */
  function order(type: string, all: Record<string, Schema>): object {
    const marked: readonly string[] = ORDER_FIELDS[type as keyof typeof ORDER_FIELDS];
    const names = marked.map((name) => name.replace("?", ""));
    const fields = Object.fromEntries(names.map((name) => [name, exact(all[name] ?? {})]));
    return closed({ type: only(type), ...fields }, [
      "type",
      ...names.filter((name) => marked.includes(name)),
    ]);
  }

  const anyOf = tools.map(({ name, parameters }) =>
    closed({ name: only(name), arguments: exact(parameters) }, ["name", "arguments"]),
  );
  return closed({ calls: { type: "array", items: { anyOf }, minItems: 1, maxItems: MOST_CALLS } }, [
    "calls",
  ]);
}

function only(value: string): Schema {
  return { type: "string", enum: [value] };
}
