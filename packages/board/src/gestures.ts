/** Reads the mouse and fingers: a drag pans or paints, a wheel or a pinch zooms, a tap picks. */
import type { Camera } from "./camera.js";
import { between, gap, type Point } from "./layout.js";

/** A press that travels further than this many pixels is a drag. */
const TAP_SLOP = 6;

/** Points are in the drawing's units. */
export interface GestureHandlers {
  hover(point: Point | undefined): void;
  tap(point: Point): void;
  /** Whether a drag with one finger or the main button paints instead of panning. */
  paints(): boolean;
  paint(point: Point, first: boolean): void;
}

/** Returns the function that stops listening. */
export function watchGestures(frame: HTMLElement, camera: Camera, on: GestureHandlers): () => void {
  const pointers = new Map<number, Point>();
  let press: { start: Point; dragged: boolean; paints: boolean } | undefined;
  const where = (event: MouseEvent): Point => [event.clientX, event.clientY];

  function down(event: PointerEvent): void {
    frame.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, where(event));
    const alone = pointers.size === 1 && event.button === 0;
    press = { start: where(event), dragged: !alone, paints: alone && on.paints() };
  }

  function move(event: PointerEvent): void {
    const [before, now] = [pointers.get(event.pointerId), where(event)];
    if (!before || press?.paints) on.hover(camera.toDrawing(now));
    if (!before || !press || (!press.dragged && gap(press.start, now) < TAP_SLOP)) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.panBy((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
      camera.zoomBy(gap(now, other) / (gap(before, other) || 1), between(now, other));
    } else if (press.paints) {
      if (!press.dragged) on.paint(camera.toDrawing(press.start), true);
      on.paint(camera.toDrawing(now), false);
    } else camera.panBy(now[0] - before[0], now[1] - before[1]);
    press.dragged = true;
    pointers.set(event.pointerId, now);
  }

  function up(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && !press?.dragged) on.tap(camera.toDrawing(where(event)));
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a trackpad arrives as a wheel with Ctrl held, in much smaller steps.
    camera.zoomBy(Math.exp(-event.deltaY * (event.ctrlKey ? 0.008 : 0.0015)), where(event));
  }

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  frame.addEventListener("pointerdown", down, options);
  frame.addEventListener("pointermove", move, options);
  frame.addEventListener("pointerup", up, options);
  frame.addEventListener("pointercancel", up, options);
  frame.addEventListener("mouseleave", () => on.hover(undefined), options);
  frame.addEventListener("wheel", wheel, options);
  return () => listening.abort();
}
