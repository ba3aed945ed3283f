/** Connects the camera, the pointer and the keyboard to hexes. */
import type { Hex, Layer } from "@lgeneral-bench/client";
import { isInner } from "@lgeneral-bench/scenarios";
import {
  type KeyboardEvent,
  type RefObject,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { centre, drawingSize, hexAt, type Point } from "./layout.js";
import type { BoardScenario, PickHandler } from "./types.js";

export const ZOOM_STEP = 1.4;
const PAN_STEP = 120;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface InputHandlers {
  /** A click, a tap or Enter. With it, the arrow keys move a cursor over the hexes. */
  onPick?: PickHandler | undefined;
  /** Each hex that a drag passes over. With it, only two fingers or the other buttons pan. */
  onPaint?: ((hex: Hex, first: boolean) => void) | undefined;
}

interface BoardInput {
  frame: RefObject<HTMLDivElement | null>;
  world: RefObject<HTMLDivElement | null>;
  camera: RefObject<Camera | null>;
  cursor: Hex | undefined;
  setCursor(hex: Hex): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Where two units share a hex, the aircraft is drawn at the top right. */
function layerAt(point: Point): Layer {
  const [x, y] = centre(hexAt(point));
  return point[0] - x - (point[1] - y) > 4 ? "air" : "ground";
}

export function useBoardInput(
  map: BoardScenario["map"],
  { onPick, onPaint }: InputHandlers,
): BoardInput {
  const frame = useRef<HTMLDivElement>(null);
  const world = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera>(null);
  const [cursor, setCursor] = useState<Hex>();
  const { width, height } = map;

  const hover = useEffectEvent((point: Point | undefined): void => {
    const hex = point && isInner(hexAt(point), map) ? hexAt(point) : undefined;
    setCursor((old) => (String(old) === String(hex) ? old : hex));
  });
  const tap = useEffectEvent((point: Point): void => {
    hover(point);
    if (isInner(hexAt(point), map)) onPick?.(hexAt(point), layerAt(point));
  });
  const paints = useEffectEvent((): boolean => onPaint !== undefined);
  const paint = useEffectEvent((point: Point, first: boolean): void =>
    onPaint?.(hexAt(point), first),
  );

  useLayoutEffect(() => {
    if (!frame.current || !world.current) return undefined;
    const created = new Camera(frame.current, world.current, drawingSize({ width, height }));
    camera.current = created;
    created.fit();
    const sizes = new ResizeObserver(() => created.resize());
    sizes.observe(frame.current);
    const stop = watchGestures(frame.current, created, { hover, tap, paints, paint });
    return () => {
      sizes.disconnect();
      stop();
    };
  }, [width, height]);

  function moveCursor([dx, dy]: Point): void {
    const hex: Hex = cursor ? [cursor[0] + dx, cursor[1] + dy] : [width >> 1, height >> 1];
    if (!isInner(hex, map)) return;
    setCursor(hex);
    camera.current?.reveal(centre(hex));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const arrow = ARROWS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && shiftKey) camera.current?.panBy(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else if (arrow && onPick) moveCursor(arrow);
    else if (key === "Enter" && cursor && onPick) onPick(cursor, shiftKey ? "air" : "ground");
    else if (key === "+" || key === "=") camera.current?.zoomBy(ZOOM_STEP);
    else if (key === "-") camera.current?.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") camera.current?.fit();
    else return;
    event.preventDefault();
  }

  return { frame, world, camera, cursor, setCursor, onKeyDown };
}
