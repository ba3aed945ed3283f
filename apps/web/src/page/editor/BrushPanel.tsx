/** Chooses what a click on the map puts there, and sets the map's size. */
import { TerrainIcon } from "@lgeneral-bench/board";
import { LIMITS, type Scenario } from "@lgeneral-bench/scenarios";
import { Eraser, Flag, Paintbrush, Shield } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Button } from "../ui/buttons.js";
import { binder, CheckField, NumberField, SelectField, TextField } from "../ui/fields.js";
import { useInvalid } from "../ui/invalid.js";
import type { Brush } from "./edits.js";
import { nationOptions, UnitBrush } from "./UnitBrush.js";

interface BrushPanelProps {
  scenario: Scenario;
  /** Returns whether the map was resized. */
  onResize(width: number, height: number): boolean;
  brush: Brush;
  onBrush(brush: Brush): void;
}

function MapSize({ scenario, onResize }: Omit<BrushPanelProps, "brush" | "onBrush">): ReactElement {
  const [size, setSize] = useState<{ width?: number; height?: number }>({});
  const { width = scenario.map.width, height = scenario.map.height } = size;
  const field = binder({ width, height }, setSize);
  const invalid = useInvalid() !== undefined;
  return (
    <div className="fields three">
      <NumberField label="Width" required min={3} max={LIMITS.mapSide} {...field("width")} />
      <NumberField label="Height" required min={3} max={LIMITS.mapSide} {...field("height")} />
      <Button
        disabled={invalid || (width === scenario.map.width && height === scenario.map.height)}
        onClick={() => onResize(width, height) && setSize({})}
      >
        Resize
      </Button>
    </div>
  );
}

export function BrushPanel({ scenario, onResize, brush, onBrush }: BrushPanelProps): ReactElement {
  const nation = scenario.sides[0]?.nations[0] ?? "";
  const unit = {
    type: scenario.unit_types[0]?.id ?? "",
    nation,
    strength: 10,
    entrenchment: 0,
    level: 0,
  };
  const tools = [
    ["Terrain", Paintbrush, { kind: "terrain", terrain: scenario.terrain[0]?.id ?? "" }],
    ["Town", Flag, { kind: "town", nation, objective: true }],
    ["Unit", Shield, { kind: "unit", unit }],
    ["Erase", Eraser, { kind: "erase" }],
  ] as const;
  return (
    <>
      <div className="tools">
        {tools.map(([name, icon, first]) => (
          <Button
            key={name}
            icon={icon}
            pressed={brush.kind === first.kind}
            onClick={() => brush.kind !== first.kind && onBrush(first)}
          >
            {name}
          </Button>
        ))}
      </div>
      {brush.kind === "terrain" && (
        <div className="palette">
          {scenario.terrain.map(({ id, name, look }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === brush.terrain}
              onClick={() => onBrush({ kind: "terrain", terrain: id })}
            >
              <TerrainIcon look={look} />
              {name}
            </button>
          ))}
        </div>
      )}
      {brush.kind === "town" && (
        <div className="fields two">
          <SelectField
            label="Held by"
            placeholder="Nobody"
            options={nationOptions(scenario)}
            {...binder(brush, onBrush)("nation")}
          />
          <TextField label="Town's name" {...binder(brush, onBrush)("name")} />
          <CheckField label="Objective" {...binder(brush, onBrush)("objective")} />
        </div>
      )}
      {brush.kind === "unit" && (
        <UnitBrush
          scenario={scenario}
          unit={brush.unit}
          onChange={(next) => onBrush({ kind: "unit", unit: next })}
        />
      )}
      {brush.kind === "erase" && (
        <p className="muted">A click takes the hex's units; a second takes its flag and name.</p>
      )}
      <h2>Size, with the border</h2>
      <MapSize scenario={scenario} onResize={onResize} />
    </>
  );
}
