/** Finds the built stand-alone viewer, for a static site to copy. */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export function viewerFiles(): { script: string; style: string; licences: string } {
  const manifest = createRequire(import.meta.url).resolve("@lgeneral-bench/board/package.json");
  const folder = join(dirname(manifest), "dist", "viewer");
  return {
    script: join(folder, "viewer.js"),
    style: join(folder, "viewer.css"),
    licences: join(folder, "licenses.md"),
  };
}
