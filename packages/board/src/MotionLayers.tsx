/** What has just happened, as trails under the units and shots and losses over them; and plans. */
import type { Hex, Order } from "@lgeneral-bench/client";
import { memo, type ReactElement } from "react";
import { between, centre, circle, gap, hexagon, type Point, xy } from "./layout.js";
import type { Motion } from "./motion.js";

function trail(path: Hex[]): string {
  const points = path.map(centre);
  const bends = points.map(
    (point, index) => `Q${xy(point)} ${xy(between(point, points[index + 1] ?? point))}`,
  );
  return `M${xy(points[0] as Point)}${bends.join("")}`;
}

/** An arrow from a counter's edge. It stops `short` of `to`, by default at the edge of a counter there. */
function arrow(from: Point, to: Point, short = 22): string {
  const length = gap(from, to) || 1;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const at = (along: number, across: number): string =>
    xy([from[0] + dx * along - dy * across, from[1] + dy * along + dx * across]);
  const [tip, neck] = [length - short, length - short - 16];
  return `M${at(20, 1.5)}L${at(neck, 4)}L${at(neck, 10)}L${at(tip, 0)}L${at(neck, -10)}L${at(neck, -4)}L${at(20, -1.5)}Z`;
}

/** Orders that have not been played, numbered in their order. Those without a place are left out. */
export function OrderArrows({ orders }: { orders: readonly Order[] }): ReactElement {
  const arrows = orders.flatMap((order, index) => {
    const end = "to" in order ? order.to : "target" in order ? order.target : undefined;
    if (!("unit" in order)) return [];
    return { type: order.type, index, from: centre(order.unit), to: centre(end ?? order.unit) };
  });
  return (
    <g>
      {arrows.map(({ type, index, from, to }) => (
        <g key={index} className={type === "attack" ? "lgb-plan lgb-plan-attack" : "lgb-plan"}>
          {gap(from, to) > 0 && <path d={arrow(from, to, type === "attack" ? undefined : 0)} />}
          <g transform={`translate(${xy(gap(from, to) > 0 ? between(from, to, 0.42) : from)})`}>
            {type === "attack" ? <path d="M0-12l12 12-12 12-12-12Z" /> : <circle r={9} />}
            <text y={4}>{index + 1}</text>
          </g>
        </g>
      ))}
    </g>
  );
}

export const Trails = memo(function Trails({ motion }: { motion: Motion }): ReactElement {
  const paths = [...motion.paths.values()];
  return (
    <g>
      <path className="lgb-captured" d={motion.captures.map((hex) => hexagon(hex)).join("")} />
      <path className="lgb-trail" d={paths.map(trail).join("")} />
      <path
        className="lgb-trail-start"
        d={paths.map((path) => circle(centre(path[0] as Hex), 6)).join("")}
      />
    </g>
  );
});

export const Combat = memo(function Combat({ motion }: { motion: Motion }): ReactElement {
  return (
    <g>
      <path
        className="lgb-shot"
        d={motion.shots.map(({ from, to }) => arrow(centre(from), centre(to))).join("")}
      />
      {[...motion.losses].map(([place, { at, strength, destroyed }]) => (
        <g key={`${place} ${strength}`} transform={`translate(${xy(centre(at))})`}>
          {destroyed && <path className="lgb-destroyed" d="M-11-11l22 22m0-22l-22 22" />}
          {strength > 0 && (
            <g className="lgb-loss">
              <rect x={-35} y={-33} width={28} height={19} rx={9.5} />
              <text x={-21} y={-19}>{`−${strength}`}</text>
            </g>
          )}
        </g>
      ))}
    </g>
  );
});
