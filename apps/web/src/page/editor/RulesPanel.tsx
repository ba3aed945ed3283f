/** A scenario's name, length, weather, options and sides. */
import { LIMITS, type Scenario } from "@lgeneral-bench/scenarios";
import { type ReactElement, useRef } from "react";
import type { Choices } from "../../contract.js";
import { useApi } from "../api.js";
import {
  binder,
  CheckField,
  CheckList,
  NumberField,
  SelectField,
  TextField,
} from "../ui/fields.js";
import type { Edit } from "./useDraft.js";

const OPTIONS = ["fog", "supply", "weather", "deployment_turn", "purchase"] as const;

export function RulesPanel({ scenario, edit }: { scenario: Scenario; edit: Edit }): ReactElement {
  const orderKinds = useApi<Choices>("/choices").data?.order_kinds ?? [];
  const change = (fields: Partial<Scenario>): void => edit((next) => Object.assign(next, fields));
  const field = binder(scenario, change);
  const { weather, sides, options } = scenario;
  const weathers = scenario.weather_types.map(({ id, name }) => ({ value: id, label: name }));
  // Typing 20 passes through 2, which must not cost the later turns their weather.
  const longest = useRef<string[]>([]);
  function setTurns(turns = scenario.turns): void {
    longest.current = [...weather, ...longest.current.slice(weather.length)];
    const weatherOf = (turn: number): string => longest.current[turn] ?? weathers[0]?.value ?? "";
    change({ turns, weather: Array.from({ length: turns }, (_, turn) => weatherOf(turn)) });
  }
  return (
    <>
      <div className="fields two">
        <TextField label="Name" {...field("name")} />
        <NumberField
          label="Turns"
          required
          min={1}
          max={LIMITS.turns}
          value={scenario.turns}
          onChange={setTurns}
        />
        <TextField wide label="Description" {...field("description")} />
        {sides.map((side, index) => (
          <NumberField
            key={side.id}
            label={`${side.name}: CPU's aggression`}
            required
            min={-2}
            max={2}
            value={side.aggression}
            onChange={(aggression = 1) =>
              change({ sides: sides.with(index, { ...side, aggression }) })
            }
          />
        ))}
        <CheckList
          label="Options"
          options={OPTIONS}
          value={OPTIONS.filter((name) => options[name])}
          onChange={(on) =>
            change({
              options: {
                ...options,
                ...Object.fromEntries(OPTIONS.map((name) => [name, on.includes(name)])),
              },
            })
          }
        />
        <CheckList label="Forbidden orders" options={orderKinds} {...field("forbidden_orders")} />
      </div>
      <CheckField label="End when a side has no units" {...field("end_when_no_units")} />
      <h2>Weather</h2>
      <div className="fields three">
        {weather.map((id, turn) => (
          <SelectField
            key={turn}
            label={`Turn ${turn + 1}`}
            options={weathers}
            value={id}
            onChange={(next = id) => change({ weather: weather.with(turn, next) })}
          />
        ))}
      </div>
    </>
  );
}
