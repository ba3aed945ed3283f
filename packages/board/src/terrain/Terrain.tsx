/** What never changes during a game: the ground, and the rulers that give each hex's numbers. */
import { memo, type ReactElement } from "react";
import { centre, type PixelSize } from "../layout.js";
import type { Grid } from "./grid.js";
import { paintTerrain } from "./paint.js";

const inner = (size: number): number[] => Array.from({ length: size - 2 }, (_, index) => index + 1);

export const TerrainLayer = memo(function Terrain({
  grid,
  map,
}: {
  grid: Grid;
  map: PixelSize;
}): ReactElement {
  return (
    <>
      {paintTerrain(grid, map).map(({ ink, path }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list is always drawn anew as a whole
        <path key={index} className={`lgb-${ink}`} d={path} />
      ))}
      <g className="lgb-ruler">
        {inner(map.width).map((x) => (
          <text key={x} x={centre([x, 0])[0]} y={centre([x, 1])[1] - 44}>
            {x}
          </text>
        ))}
        {inner(map.height).map((y) => (
          <text key={-y} x={16} y={centre([1, y])[1] + 4}>
            {y}
          </text>
        ))}
      </g>
    </>
  );
});
