/** Memory for the commands that play games for hours. */
import { setFlagsFromString } from "node:v8";

/**
 * Games in play hold a few megabytes, but make garbage fast, and V8 by default answers that by
 * growing its heap to several times what is live. This keeps the heap near the live size.
 */
export function keepHeapLean(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--optimize-for-size");
  // So small a young generation is swept sooner than other threads can be woken to help.
  setFlagsFromString("--no-parallel-scavenge");
}
