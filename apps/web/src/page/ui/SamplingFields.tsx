/** A model's sampling settings, folded away unless it has some. */
import type { Sampling } from "@lgeneral-bench/models/internal";
import type { ReactElement } from "react";
import { binder, FoldedFields, NumberField, type NumberRange, unlessEmpty } from "./fields.js";

const FIELDS: Record<keyof Sampling, { label: string } & NumberRange> = {
  temperature: { label: "Temperature", max: 5, step: "any" },
  top_p: { label: "Top p", max: 1, step: "any" },
  top_k: { label: "Top k", min: -1 },
  min_p: { label: "Min p", max: 1, step: "any" },
  presence_penalty: { label: "Presence penalty", min: -2, max: 2, step: "any" },
  frequency_penalty: { label: "Frequency penalty", min: -2, max: 2, step: "any" },
  repeat_penalty: { label: "Repeat penalty", max: 5, step: "any" },
  seed: { label: "Sampling seed", min: null },
  max_tokens: { label: "Most tokens a reply", min: 1 },
};

export function SamplingFields({
  value = {},
  onChange,
}: {
  value: Sampling | undefined;
  onChange(sampling: Sampling | undefined): void;
}): ReactElement {
  const field = binder(value, (next) => onChange(unlessEmpty(next)));
  return (
    <FoldedFields title="Sampling" settings={value}>
      <div className="fields">
        {Object.entries(FIELDS).map(([key, props]) => (
          <NumberField
            key={key}
            placeholder="Default"
            {...props}
            {...field(key as keyof Sampling)}
          />
        ))}
      </div>
    </FoldedFields>
  );
}
