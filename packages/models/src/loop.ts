/** Tells when a reply has fallen into a loop, which a small model keeps up until its context is full. */
import { deflateRawSync } from "node:zlib";

const WINDOW_CHARACTERS = 1500;
/** Prose, reasoning included, packs to about half its size. */
const LOOP_PACKING = 4;

/** Gives a listener for a reply's text, which calls `onLoop` once a stretch of it only repeats. */
export function watchForLoop(onLoop: () => void): (text: string) => void {
  let stretch = "";
  return (text) => {
    stretch += text;
    if (stretch.length < WINDOW_CHARACTERS) return;
    if (deflateRawSync(stretch).length * LOOP_PACKING < stretch.length) onLoop();
    stretch = "";
  };
}
