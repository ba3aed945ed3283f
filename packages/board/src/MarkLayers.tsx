/** What a player may choose: reach under the units, and targets with their expected losses over them. */
import { sameHex } from "@lgeneral-bench/scenarios";
import type { ReactElement } from "react";
import { centre, circle, hexagon, xy } from "./layout.js";
import { outline } from "./outline.js";
import { type Marks, placeKey } from "./types.js";

export function Reach({ marks }: { marks: Marks }): ReactElement {
  const { reach = [], farReach = [], selected, targets = [] } = marks;
  return (
    <g>
      <path className="lgb-reach lgb-far" d={outline(farReach)} />
      <path className="lgb-reach" d={outline(reach)} />
      {reach.map((hex) => (
        <path key={String(hex)} className="lgb-dot" d={circle(centre(hex), 5)} data-reach={hex} />
      ))}
      <path
        className="lgb-dot lgb-far"
        d={farReach.map((hex) => circle(centre(hex), 5)).join("")}
      />
      {targets.map((target) => (
        <path
          key={placeKey(target)}
          className="lgb-target"
          d={hexagon(target.at, 0.96)}
          data-target={placeKey(target)}
        />
      ))}
      {selected && <path className="lgb-selected" d={hexagon(selected.at, 0.96)} />}
    </g>
  );
}

export function AttackOdds({ targets = [] }: Pick<Marks, "targets">): ReactElement {
  return (
    <g>
      {targets.map(({ at, layer, odds }) => {
        const [x, y] = centre(at);
        const raised = layer === "air" && targets.filter((each) => sameHex(each.at, at)).length > 1;
        return (
          odds && (
            <g key={placeKey({ at, layer })} transform={`translate(${xy([x, y - 14])})`}>
              <g className="lgb-odds">
                <g transform={`translate(0 ${raised ? -27 : 0})`}>
                  <rect x={-21} y={-26} width={42} height={26} rx={6} />
                  <text y={-15}>{`hit ${odds.kills}`}</text>
                  <text y={-4}>{`lose ${odds.loss}`}</text>
                </g>
              </g>
            </g>
          )
        );
      })}
    </g>
  );
}
