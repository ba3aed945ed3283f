/** The bar above a board: the turn, the weather, and each side's forces as far as they are seen. */
import type { ReactElement, ReactNode } from "react";
import type { BoardPosition, BoardScenario } from "./types.js";
import { sideClass } from "./units/Counter.js";

interface ScoreboardProps {
  scenario: Pick<BoardScenario, "sides"> & {
    turns: number;
    turn_limit?: number | undefined;
    weather_types: readonly { id: string; name: string }[];
  };
  position: BoardPosition & {
    turn: number;
    phase: string;
    to_move: string | null;
    weather: string;
  };
  /** The side whose view this is. Of the others, only some units are then seen. */
  viewer: string | undefined;
  /** Who plays each side. */
  names: Readonly<Record<string, string>>;
  children?: ReactNode;
}

export function Scoreboard({
  scenario,
  position,
  viewer,
  names,
  children,
}: ScoreboardProps): ReactElement {
  const turns = scenario.turn_limit ?? scenario.turns;
  return (
    <div className="lgb-scoreboard">
      <div className="lgb-fact">
        <b>
          {position.phase === "deployment"
            ? "Deployment"
            : `Turn ${Math.min(position.turn, turns)} of ${turns}`}
        </b>
        <span>{scenario.weather_types.find(({ id }) => id === position.weather)?.name}</span>
      </div>
      {scenario.sides.map(({ id, name }, index) => {
        const units = position.units.filter(({ side }) => side === id).length;
        const objectives = position.flags.filter(
          (flag) => flag.objective && flag.owner === id,
        ).length;
        return (
          <div
            key={id}
            className={`lgb-player ${sideClass(index)}`}
            aria-current={id === position.to_move}
          >
            <i />
            <div className="lgb-fact">
              <b title={names[id]}>{names[id] ?? name}</b>
              <span>
                {names[id] && `${name} · `}
                {viewer && viewer !== id
                  ? `${units} seen`
                  : `${units} ${units === 1 ? "unit" : "units"}`}
              </span>
            </div>
            <span className="lgb-objectives" title="Objectives held">{`★ ${objectives}`}</span>
          </div>
        );
      })}
      {children}
    </div>
  );
}
