/** Every counter on its hex. One that has just moved slides there along its path. */
import type { Hex } from "@lgeneral-bench/client";
import { parseHex } from "@lgeneral-bench/scenarios";
import { memo, type ReactElement, useLayoutEffect, useRef } from "react";
import type { Catalogue } from "../catalogue.js";
import { centre, xy } from "../layout.js";
import { type BoardUnit, type Marks, placeKey } from "../types.js";
import { Counter } from "./Counter.js";
import type { SymbolName } from "./symbols.js";

const STACKED = { ground: "translate(-8 10) scale(.76)", air: "translate(11 -12) scale(.7)" };

/** A browser paints a whole picture again when any of it changes, so each band of columns has its own. */
const BAND_COLUMNS = 4;

interface UnitsProps {
  viewBox: string;
  catalogue: Catalogue;
  units: readonly BoardUnit[];
  /** By the place where each path ends. */
  paths: ReadonlyMap<string, readonly Hex[]> | undefined;
  ready: Marks["ready"];
}

export function Units({ units, paths, ready, ...shared }: UnitsProps): ReactElement[] {
  const bandOf = ([x]: Hex): number => Math.floor(x / BAND_COLUMNS);
  const bands: BoardUnit[][] = [];
  for (const unit of units) {
    bands[bandOf(unit.at)] ??= [];
    bands[bandOf(unit.at)]?.push(unit);
  }
  const moving = new Set([...(paths?.values() ?? [])].map((path) => bandOf(path.at(-1) as Hex)));
  return bands.flatMap((own, band) => (
    <Band
      // biome-ignore lint/suspicious/noArrayIndexKey: the index is the place on the map
      key={band}
      {...shared}
      units={own}
      paths={moving.has(band) ? paths : undefined}
      ready={ready}
    />
  ));
}

function sameBand({ units: before, ...old }: UnitsProps, { units, ...props }: UnitsProps): boolean {
  const keys = Object.keys(props) as (keyof typeof props)[];
  const sameUnits =
    units.length === before.length && units.every((unit, index) => unit === before[index]);
  return sameUnits && keys.every((key) => props[key] === old[key]);
}

const Band = memo(function Band({
  viewBox,
  catalogue,
  units,
  paths,
  ready = [],
}: UnitsProps): ReactElement {
  const places = new Set(units.map(placeKey));
  const readyPlaces = new Set(ready.map(placeKey));
  const inLayer = (layer: string): BoardUnit[] => units.filter((unit) => unit.layer === layer);
  return (
    <svg viewBox={viewBox} aria-hidden="true">
      {[...inLayer("ground"), ...inLayer("air")].map((unit) => (
        <PlacedUnit
          key={placeKey(unit)}
          unit={unit}
          symbol={catalogue.symbol(unit)}
          side={catalogue.sideIndex(unit.side)}
          stacked={places.has(
            placeKey({ at: unit.at, layer: unit.layer === "air" ? "ground" : "air" }),
          )}
          ready={readyPlaces.has(placeKey(unit))}
          path={paths?.get(placeKey(unit))?.join(" ")}
        />
      ))}
    </svg>
  );
}, sameBand);

interface PlacedUnitProps {
  unit: BoardUnit;
  symbol: SymbolName;
  side: number;
  stacked: boolean;
  ready: boolean;
  /** As text, so that the same path given again does not move it again. */
  path: string | undefined;
}

const PlacedUnit = memo(function PlacedUnit(props: PlacedUnitProps): ReactElement {
  const { unit, symbol, side, stacked, ready, path } = props;
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!path || matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
    const hexes = path.split(" ").map((text) => parseHex(text) as Hex);
    const frames = hexes.map(centre).map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
    const duration = Math.min(360, 120 + 40 * hexes.length);
    const motion = element.current?.animate(frames, { duration, easing: "ease-out" });
    return () => motion?.cancel();
  }, [path]);
  return (
    <g
      ref={element}
      transform={`translate(${xy(centre(unit.at))})`}
      data-unit={placeKey(unit)}
      data-side={unit.side}
    >
      <g transform={stacked ? STACKED[unit.layer] : undefined}>
        <Counter unit={unit} symbol={symbol} side={side} />
        {ready && <circle className="lgb-ready" cx={-21} cy={-21} r={5} />}
      </g>
    </g>
  );
});
