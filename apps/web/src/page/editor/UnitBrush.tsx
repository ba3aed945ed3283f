/** Chooses the unit to place. */
import { UnitIcon } from "@lgeneral-bench/board";
import { LIMITS, type Scenario } from "@lgeneral-bench/scenarios";
import { type ReactElement, useState } from "react";
import { binder, NumberField, type Option, SelectField, TextField } from "../ui/fields.js";
import type { UnitTemplate } from "./edits.js";

/** LGeneral's data has hundreds of types. */
const MOST_SHOWN = 24;

export function nationOptions({ nations, sides }: Scenario): Option<string>[] {
  const played = sides.flatMap((side) => side.nations);
  return nations
    .filter(({ id }) => played.includes(id))
    .map(({ id, name }) => ({ value: id, label: name }));
}

export function UnitBrush({
  scenario,
  unit,
  onChange,
}: {
  scenario: Scenario;
  unit: UnitTemplate;
  onChange(unit: UnitTemplate): void;
}): ReactElement {
  const [search, setSearch] = useState<string>();
  const field = binder(unit, (next) =>
    onChange({
      ...next,
      strength: next.strength ?? 10,
      entrenchment: next.entrenchment ?? 0,
      level: next.level ?? 0,
    }),
  );
  const side = scenario.sides.findIndex(({ nations }) => nations.includes(unit.nation));
  const types = scenario.unit_types.filter((type) =>
    `${type.name} ${type.class}`.toLowerCase().includes(search?.toLowerCase() ?? ""),
  );
  const transports = scenario.unit_types
    .filter(({ flags }) => flags.includes("transporter"))
    .map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      <div className="fields three">
        <SelectField label="Nation" options={nationOptions(scenario)} {...field("nation")} />
        <NumberField
          label="Strength"
          required
          min={1}
          max={LIMITS.strength}
          {...field("strength")}
        />
        <NumberField label="Entrenched" max={LIMITS.value} {...field("entrenchment")} />
        <NumberField label="Level" max={5} {...field("level")} />
        <SelectField
          label="Transport"
          placeholder="None"
          options={transports}
          {...field("transport")}
        />
        <TextField label="Tag" {...field("tag")} />
      </div>
      {scenario.unit_types.length > MOST_SHOWN && (
        <TextField
          label={`Find among ${scenario.unit_types.length} types`}
          placeholder="Name or class"
          value={search}
          onChange={setSearch}
        />
      )}
      <div className="palette">
        {types.slice(0, MOST_SHOWN).map((type) => (
          <button
            key={type.id}
            type="button"
            aria-pressed={type.id === unit.type}
            onClick={() => field("type").onChange(type.id)}
          >
            <UnitIcon type={type} side={side} strength={unit.strength} />
            {type.name}
          </button>
        ))}
      </div>
      {types.length > MOST_SHOWN && (
        <small>{types.length - MOST_SHOWN} more: narrow the search.</small>
      )}
    </>
  );
}
