/** The hex board. Its layers are separate pictures, so that a change redraws only its own. */
import type { GameEvent, Hex, Order } from "@lgeneral-bench/client";
import {
  type ReactElement,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useMemo,
  useState,
} from "react";
import { makeCatalogue } from "./catalogue.js";
import { Flags, ObjectiveRings } from "./Flags.js";
import { Fog } from "./Fog.js";
import { IconButton } from "./IconButton.js";
import { Inspector } from "./Inspector.js";
import { BoardLegend } from "./Legend.js";
import { centre, drawingSize, hexagon } from "./layout.js";
import { AttackOdds, Reach } from "./MarkLayers.js";
import { Combat, OrderArrows, Trails } from "./MotionLayers.js";
import { summarise } from "./motion.js";
import { PlaceNames } from "./PlaceNames.js";
import { boardSvg, saveFile } from "./picture.js";
import { makeGrid } from "./terrain/grid.js";
import { chooseLabels } from "./terrain/names.js";
import { TerrainLayer } from "./terrain/Terrain.js";
import type { BoardPosition, BoardScenario, Marks } from "./types.js";
import { Units } from "./units/Units.js";
import { type InputHandlers, useBoardInput, ZOOM_STEP } from "./useBoardInput.js";

export interface BoardHandle {
  /** Gives the map the keyboard, and puts its cursor on `hex` if there is one. */
  focus(hex?: Hex): void;
}

export interface BoardProps extends InputHandlers {
  ref?: Ref<BoardHandle> | undefined;
  scenario: BoardScenario;
  position: BoardPosition;
  /** What led to this position, shown as motion, trails and losses. */
  events?: readonly GameEvent[] | undefined;
  /** Leaves out the motion. */
  still?: boolean;
  marks?: Marks | undefined;
  /** Orders to draw as arrows. */
  plan?: readonly Order[] | undefined;
  /** Shown over the board. */
  children?: ReactNode;
}

const NO_EVENTS: GameEvent[] = [];

export function Board(props: BoardProps): ReactElement {
  const { scenario, position, events = NO_EVENTS, still, marks, plan, children } = props;
  const { map, terrain } = scenario;
  const { frame, world, camera, cursor, setCursor, onKeyDown } = useBoardInput(map, props);
  useImperativeHandle(props.ref, () => ({
    focus(hex) {
      frame.current?.focus({ preventScroll: true });
      if (hex) setCursor(hex);
    },
  }));
  const catalogue = useMemo(() => makeCatalogue(scenario), [scenario]);
  const grid = useMemo(() => makeGrid({ map, terrain }), [map, terrain]);
  const labels = useMemo(() => chooseLabels(grid, { map, terrain }), [grid, map, terrain]);
  const motion = useMemo(() => summarise(events), [events]);

  const focus =
    marks?.selected?.at ?? motion.shots.at(-1)?.to ?? [...motion.paths.values()].at(-1)?.at(-1);
  const [focusX, focusY] = focus ? centre(focus) : [];
  const selecting = marks?.selected !== undefined;
  useEffect(() => {
    if (!focusX || !focusY) return;
    if (selecting) camera.current?.approach([focusX, focusY]);
    camera.current?.reveal([focusX, focusY]);
  }, [camera, focusX, focusY, selecting]);

  const [legend, setLegend] = useState(false);
  const { width, height } = drawingSize(map);
  const viewBox = `0 0 ${width} ${height}`;
  const save = (): void => {
    if (world.current) saveFile(`${scenario.name}.svg`, boardSvg(world.current), "image/svg+xml");
  };
  return (
    <div className="lgb-board">
      <div
        ref={frame}
        className="lgb-frame"
        role="application"
        aria-label={`Map of ${scenario.name}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is worked by keyboard
        tabIndex={0}
        onKeyDown={onKeyDown}
        onContextMenu={(event) => event.preventDefault()}
      >
        <div ref={world} className="lgb-world">
          <svg viewBox={viewBox} aria-hidden="true">
            <TerrainLayer grid={grid} map={map} />
          </svg>
          <svg viewBox={viewBox} aria-hidden="true">
            {position.seen && <Fog grid={grid} seen={position.seen} />}
            <ObjectiveRings catalogue={catalogue} flags={position.flags} />
            {marks && <Reach marks={marks} />}
          </svg>
          <svg viewBox={viewBox} aria-hidden="true">
            <Trails motion={motion} />
          </svg>
          <Units
            viewBox={viewBox}
            catalogue={catalogue}
            units={position.units}
            paths={still ? undefined : motion.paths}
            ready={marks?.ready}
          />
          <svg viewBox={viewBox} aria-hidden="true">
            <Flags catalogue={catalogue} flags={position.flags} />
            <PlaceNames labels={labels} />
          </svg>
          <svg viewBox={viewBox} aria-hidden="true">
            <Combat motion={motion} />
            {plan && <OrderArrows orders={plan} />}
            {marks?.targets && <AttackOdds targets={marks.targets} />}
            {cursor && <path className="lgb-cursor" d={hexagon(cursor)} />}
          </svg>
        </div>
      </div>
      {legend && <BoardLegend scenario={scenario} position={position} catalogue={catalogue} />}
      <div className="lgb-tools">
        <button
          type="button"
          className="lgb-button lgb-button-legend"
          aria-expanded={legend}
          onClick={() => setLegend(!legend)}
        >
          Legend
        </button>
        <IconButton
          icon="plus"
          label="Zoom in"
          shortcut="+"
          onClick={() => camera.current?.zoomBy(ZOOM_STEP)}
        />
        <IconButton
          icon="minus"
          label="Zoom out"
          shortcut="-"
          onClick={() => camera.current?.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton
          icon="fit"
          label="Show the whole map"
          shortcut="0"
          onClick={() => camera.current?.fit()}
        />
        <IconButton icon="save" label="Save as SVG" onClick={save} />
      </div>
      <div aria-live="polite">
        {cursor && <Inspector catalogue={catalogue} position={position} hex={cursor} />}
      </div>
      {children}
    </div>
  );
}
