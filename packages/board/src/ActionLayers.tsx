/** What has just happened: trails under the units, and shots and losses over them. */
import type { Hex } from "@lgeneral-bench/client";
import { memo, type ReactElement } from "react";
import type { Action } from "./action.js";
import { between, centre, circle, gap, hexagon, type Point, xy } from "./layout.js";

function trail(path: Hex[]): string {
  const points = path.map(centre);
  const bends = points.map(
    (point, index) => `Q${xy(point)} ${xy(between(point, points[index + 1] ?? point))}`,
  );
  return `M${xy(points[0] as Point)}${bends.join("")}`;
}

/** An arrow from one counter's edge to the other's. */
function arrow(from: Point, to: Point): string {
  const length = gap(from, to) || 1;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const at = (along: number, across: number): string =>
    xy([from[0] + dx * along - dy * across, from[1] + dy * along + dx * across]);
  const [tip, neck] = [length - 17, length - 33];
  return `M${at(20, 1.5)}L${at(neck, 4)}L${at(neck, 10)}L${at(tip, 0)}L${at(neck, -10)}L${at(neck, -4)}L${at(20, -1.5)}Z`;
}

export const Trails = memo(function Trails({ action }: { action: Action }): ReactElement {
  const paths = [...action.paths.values()];
  return (
    <g>
      <path className="lgb-captured" d={action.captures.map((hex) => hexagon(hex)).join("")} />
      <path className="lgb-trail" d={paths.map(trail).join("")} />
      <path
        className="lgb-trail-start"
        d={paths.map((path) => circle(centre(path[0] as Hex), 6)).join("")}
      />
    </g>
  );
});

export const Combat = memo(function Combat({ action }: { action: Action }): ReactElement {
  return (
    <g>
      <path
        className="lgb-shot"
        d={action.shots.map(({ from, to }) => arrow(centre(from), centre(to))).join("")}
      />
      {[...action.losses].map(([place, { at, strength, destroyed }]) => (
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
