/** What each thing on the board means, drawn by the board's own parts. It lists what is on this map. */
import type { ReactElement, ReactNode } from "react";
import type { Catalogue } from "./catalogue.js";
import { Flags, ObjectiveRings } from "./Flags.js";
import { centre, hexagon, xy } from "./layout.js";
import { Combat, Trails } from "./MotionLayers.js";
import type { Motion } from "./motion.js";
import { TerrainIcon } from "./terrain/TerrainIcon.js";
import type { BoardPosition, BoardScenario } from "./types.js";
import { Counter } from "./units/Counter.js";
import { symbolOf } from "./units/symbolOf.js";
import { UnitIcon } from "./units/UnitIcon.js";

interface LegendProps {
  scenario: BoardScenario;
  position: BoardPosition;
  catalogue: Catalogue;
}

const HEX: [number, number] = [2, 2];
const NOTHING: Motion = { paths: new Map(), shots: [], losses: new Map(), captures: [] };
const MOVE: Motion = { ...NOTHING, paths: new Map([["", [[1, 2], HEX, [3, 1]]]]) };
const SHOT: Motion = { ...NOTHING, shots: [{ from: [1, 2], to: [3, 1] }] };
const LOSS: Motion = {
  ...NOTHING,
  losses: new Map([["", { at: HEX, strength: 2, destroyed: true }]]),
};

function Key({ icon, children }: { icon: ReactNode; children: string }): ReactElement {
  return (
    <li>
      {icon}
      {children}
    </li>
  );
}

/** One plain hex of the board, with `children` drawn on it. */
function onHex(children: ReactNode): ReactElement {
  const [x, y] = centre(HEX);
  return (
    <svg className="lgb-icon" viewBox={`${x - 42} ${y - 42} 84 84`} aria-hidden="true">
      <path className="lgb-ground" d={hexagon(HEX)} />
      {children}
    </svg>
  );
}

function counter(side: number, unit: Partial<Parameters<typeof Counter>[0]["unit"]>): ReactElement {
  const shown = { layer: "ground", strength: 10, entrenchment: 0, experience: 0, ...unit } as const;
  return onHex(
    <g transform={`translate(${xy(centre(HEX))}) scale(1.4)`}>
      <Counter side={side} symbol={shown.layer === "air" ? "fighter" : "infantry"} unit={shown} />
    </g>,
  );
}

export function BoardLegend({ scenario, position, catalogue }: LegendProps): ReactElement {
  const hexes = scenario.map.rows.join("");
  const terrain = scenario.terrain.filter(({ id, look }) => look !== "void" && hexes.includes(id));
  const looks = new Map(terrain.toReversed().map(({ look, name }) => [look, name]));
  const onMap = new Set(position.units.map(({ type }) => type));
  // LGeneral's data has many types to a symbol, so the first stands for the rest.
  const types = new Map(
    scenario.unit_types
      .filter(({ id }) => onMap.has(id))
      .toReversed()
      .map((type) => [symbolOf(type), type]),
  );
  const flag = (objective: boolean): ReactElement => {
    const flags = [{ at: HEX, nation: "", owner: scenario.sides[0]?.id ?? null, objective }];
    return onHex(
      <>
        <ObjectiveRings catalogue={catalogue} flags={flags} />
        <Flags catalogue={catalogue} flags={flags} />
      </>,
    );
  };
  return (
    <section className="lgb-legend" aria-label="Legend">
      <ul>
        {scenario.sides.map(({ id, name }, index) => (
          <Key key={id} icon={counter(index, {})}>{`A unit of ${name}`}</Key>
        ))}
        <Key icon={counter(0, { layer: "air" })}>An aircraft is round</Key>
        <Key icon={counter(0, { strength: 2 })}>Strength, on red when low</Key>
        <Key icon={counter(0, { entrenchment: 6 })}>Bars: dug in</Key>
        <Key icon={counter(0, { experience: 300 })}>Chevrons: experienced</Key>
        <Key icon={flag(true)}>An objective, in its holder's colour</Key>
        <Key icon={flag(false)}>Another place that is held</Key>
        <Key icon={onHex(<Trails motion={MOVE} />)}>A move</Key>
        <Key icon={onHex(<Combat motion={SHOT} />)}>An attack</Key>
        <Key icon={onHex(<Combat motion={LOSS} />)}>Strength lost; a cross if destroyed</Key>
        <Key icon={onHex(<path className="lgb-fog" d={hexagon(HEX)} />)}>
          Fog: enemies here are unseen
        </Key>
      </ul>
      <ul>
        {[...types.values()].reverse().map((type) => (
          <Key key={type.id} icon={<UnitIcon type={type} side={0} />}>
            {type.name}
          </Key>
        ))}
      </ul>
      <ul>
        {[...looks].reverse().map(([look, name]) => (
          <Key key={look} icon={<TerrainIcon look={look} />}>
            {name}
          </Key>
        ))}
      </ul>
    </section>
  );
}
