/** Checks values against engine/openapi.yaml. A field that the contract does not name fails too. */
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { parse } from "yaml";

export const contract = parse(
  readFileSync(new URL("../../../../engine/openapi.yaml", import.meta.url), "utf8"),
);

// These are copied from the scenario file, whose own schema is strict.
const OPEN = new Set(["PublicScenario", "RecordHeader", "UnitType", "Names", "VictoryTest"]);

/** Forbids unnamed fields wherever a schema stands for a whole value, and not for a part of one. */
function closed(node, isPart = false) {
  if (Array.isArray(node)) return node.map((item) => closed(item, isPart));
  if (typeof node !== "object" || node === null) return node;
  const entries = Object.entries(node).map(([key, value]) => [key, closed(value, key === "allOf")]);
  const whole = node.$ref && !isPart && !OPEN.has(node.$ref.split("/").pop());
  return { ...Object.fromEntries(entries), ...(whole && { unevaluatedProperties: false }) };
}

const ajv = new Ajv2020({ strict: false });
ajv.addSchema({ components: closed(contract.components) }, "contract");
const validators = new Map();

export function assertFits(name: string, value: unknown): void {
  if (!validators.has(name)) {
    validators.set(name, ajv.compile(closed({ $ref: `contract#/components/schemas/${name}` })));
  }
  const validate = validators.get(name);
  if (!validate(value)) throw new Error(`Not a ${name}: ${JSON.stringify(validate.errors)}`);
}
