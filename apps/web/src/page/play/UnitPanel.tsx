/** The selected unit: its values, its targets and its other orders. */
import { type Catalogue, UnitIcon } from "@lgeneral-bench/board";
import type { Order, OwnUnit, PublicScenario, State, UnitValues } from "@lgeneral-bench/client";
import type { ReactElement } from "react";
import { Button } from "../ui/buttons.js";
import { NumberField } from "../ui/fields.js";
import { INSTANT_ORDERS, splitRange } from "./modes.js";
import type { Selection } from "./useSelection.js";

export interface PanelProps {
  state: State;
  scenario: PublicScenario;
  catalogue: Catalogue;
  selection: Selection;
  give(order: Order): void;
  disabled: boolean;
}

/** A type's values, and with `unit` how much of them that unit has left. */
export function Values({ values, unit }: { values: UnitValues; unit?: OwnUnit }): ReactElement {
  const left = (now: number | undefined, most: number): string | number =>
    most && now !== undefined ? `${now} / ${most}` : most || now || "–";
  const facts: [string, string | number][] = [
    ["Ammo", left(unit?.ammo, values.ammo)],
    ["Fuel", left(unit?.fuel, values.fuel)],
    ["Range", Math.max(1, values.range)],
    ["Movement", values.movement],
    ["Sight", values.spotting],
    ["Initiative", values.initiative],
    ...Object.entries(values.attack).map(([target, value]): [string, string | number] => [
      `Attack: ${target}`,
      value < 0 ? `${-value}, in reply` : value,
    ]),
    ["Defence", values.ground_defense],
    ["Air defence", values.air_defense],
  ];
  return (
    <dl className="values">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ModeButtons({ selection }: Pick<PanelProps, "selection">): ReactElement[] {
  return selection.modes.map(({ name }) => (
    <Button
      key={name}
      pressed={name === selection.mode?.name}
      onClick={() => selection.setMode(name)}
    >
      {name}
    </Button>
  ));
}

export function UnitPanel({
  state,
  scenario,
  catalogue,
  selection,
  give,
  disabled,
}: PanelProps): ReactElement {
  const { unit, mode } = selection;
  const type = scenario.unit_types.find(({ id }) => id === unit?.type);
  if (!unit || !type)
    return (
      <p className="muted">
        {state.phase === "deployment"
          ? "Before the first turn you may place your forces: click a unit with a dot to redeploy it, and see Reserve for others."
          : "Click a unit with a dot, or press N, to see where it can go and what it can attack."}
      </p>
    );
  const carrier = unit.carried && scenario.unit_types.find(({ id }) => id === unit.transport);
  const instant = Object.entries(INSTANT_ORDERS).filter(([kind]) =>
    unit.can.some((each) => each === kind),
  );
  return (
    <section className="unit-panel" aria-label="Selected unit">
      <div className="with-icon">
        <UnitIcon type={type} side={catalogue.sideIndex(unit.side)} strength={unit.strength} />
        <span className="two-lines">
          <b>{type.name}</b>
          <small>{`${unit.at} · ${catalogue.terrainName(unit.at)} · entrenched ${unit.entrenchment} · supply ${unit.supply}%`}</small>
        </span>
      </div>
      <div className="actions">
        <ModeButtons selection={selection} />
        {instant.map(([kind, name]) => (
          <Button
            key={kind}
            disabled={disabled}
            confirm={
              kind === "disband" ? `Disband this ${type.name}? It is gone for good.` : undefined
            }
            onClick={() =>
              give({ type: kind as keyof typeof INSTANT_ORDERS, unit: unit.at, layer: unit.layer })
            }
          >
            {name}
          </Button>
        ))}
      </div>
      {mode?.name === "Split" && (
        <NumberField
          label="Strength to split off"
          key={String(unit.at)}
          required
          {...splitRange(unit)}
          value={selection.splitStrength}
          onChange={selection.setSplitStrength}
        />
      )}
      {mode?.choices.map(({ target, order }) => {
        const enemy =
          target?.odds &&
          state.enemies.find(
            ({ at, layer }) => String(at) === String(target.at) && layer === target.layer,
          );
        return (
          enemy && (
            <button
              key={`${enemy.at} ${enemy.layer}`}
              type="button"
              className="button target"
              disabled={disabled}
              onClick={() => give(order)}
            >
              <span>{`Attack ${catalogue.typeName(enemy.type)} ${enemy.at}`}</span>
              <small>{`hit ${target.odds?.kills} · lose ${target.odds?.loss}`}</small>
            </button>
          )
        );
      })}
      {carrier && <small>It moves and fights with the values of its {carrier.name}.</small>}
      <Values values={carrier ?? unit.values ?? type} unit={unit} />
    </section>
  );
}
