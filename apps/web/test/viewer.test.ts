import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { viewerFiles } from "@lgeneral-bench/board/node";
import { playBuiltIn } from "@lgeneral-bench/launcher";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { expect } from "vitest";
import { hexPoint } from "./browser.js";
import { browserTest, eventually, openPage, scratchFolder } from "./support.js";

browserTest(
  "the stand-alone viewer replays a game from a file, and pans and zooms by touch and key",
  async () => {
    const dir = scratchFolder();
    const record = join(dir, "record.jsonl");
    await playBuiltIn({ scenario: bundledScenario("Poland"), controls: ["cpu", "cpu"], record });
    copyFileSync(viewerFiles().script, join(dir, "viewer.js"));
    copyFileSync(viewerFiles().style, join(dir, "viewer.css"));
    const data = gzipSync(readFileSync(record)).toString("base64");
    const html = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="viewer.css">
    <div data-replay data-gzip="${data}"></div><script src="viewer.js"></script>`;
    writeFileSync(join(dir, "game.html"), html);

    const page = await openPage(`${pathToFileURL(join(dir, "game.html"))}#step=latest`, {
      hasTouch: true,
    });
    await page.shows("Won by");
    const column = async () =>
      Math.round((await hexPoint(page, [9, 8]))[0] - (await hexPoint(page, [7, 8]))[0]);
    const fitted = await column();

    const [x, y] = await hexPoint(page, [8, 8]);
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...offsets: number[]) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((dx, id) => ({ x: x + dx, y, id })),
      });
    await touch("touchStart", -40, 40);
    await touch("touchMove", -120, 120);
    await touch("touchEnd");
    await eventually(async () => Math.round((await column()) / fitted)).toBe(3);

    const [before] = await hexPoint(page, [8, 8]);
    await page.getByRole("application").press("Shift+ArrowRight");
    expect((await hexPoint(page, [8, 8]))[0]).toBeLessThan(before - 50);
    await page.keyboard.press("0");
    expect(await column()).toBe(fitted);
  },
);
