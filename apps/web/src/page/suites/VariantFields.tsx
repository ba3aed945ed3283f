/** What a model is told otherwise than in the plain game, folded away unless it is. */
import type { SuiteVariant } from "@lgeneral-bench/runner/internal";
import { type ReactElement, useId } from "react";
import { binder, CheckField, FoldedFields, NumberField, unlessEmpty } from "../ui/fields.js";

const SWITCHES = {
  notes: "No notes between turns",
  odds: "No odds of attacks",
  moves: "No lists of moves",
} as const;

export function VariantFields({
  title = "Variant",
  value = {},
  onChange,
}: {
  title?: string;
  value: SuiteVariant | undefined;
  onChange(variant: SuiteVariant | undefined): void;
}): ReactElement {
  const id = useId();
  const field = binder(value, (next) => onChange(unlessEmpty(next)));
  const { briefing } = value;
  return (
    <FoldedFields title={title} settings={value}>
      <p className="muted">
        A variant takes no rank. Add the same model without one, and the two can be compared.
      </p>
      <div className="fields">
        {(Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((key) => (
          <CheckField
            key={key}
            label={SWITCHES[key]}
            value={value[key] === "off"}
            onChange={(off) => field(key).onChange(off ? "off" : undefined)}
          />
        ))}
        <NumberField label="Turns of history" placeholder="None" max={999} {...field("history")} />
        <div className="field whole">
          <label htmlFor={id}>Briefing, in place of the rules</label>
          <textarea
            id={id}
            rows={4}
            placeholder="The standard briefing"
            value={typeof briefing === "object" ? briefing.text : ""}
            onChange={({ target: { value: text } }) =>
              field("briefing").onChange(text ? { text } : undefined)
            }
          />
        </div>
      </div>
    </FoldedFields>
  );
}
