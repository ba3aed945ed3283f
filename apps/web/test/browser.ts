/** Drives the app in the system's Chromium. The tests, the screenshots and the benchmark share it. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { hexCentre } from "@lgeneral-bench/board/internal";
import type { Hex } from "@lgeneral-bench/client";
import { type Browser, chromium, type Page } from "playwright-core";

export const NO_CHROMIUM =
  "Chromium is not on PATH. Install it (Debian: apt-get install chromium-headless-shell).";

/** What people use, and so what the benchmark times. */
export const WHOLE_BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
/** The shell draws the same pages in half the time, as it has no window round them. */
const ANY_BROWSER = ["chromium-headless-shell", ...WHOLE_BROWSERS];

export function findChromium(names = ANY_BROWSER): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launchChromium(names = ANY_BROWSER): Promise<Browser> {
  const executablePath = findChromium(names);
  if (!executablePath) throw new Error(NO_CHROMIUM);
  return chromium.launch({ executablePath });
}

/** Where a hex of the board is in the window. */
export function hexPoint(page: Page, hex: Hex): Promise<[number, number]> {
  return page
    .locator(".lgb-world > svg")
    .first()
    .evaluate((svg: SVGSVGElement, [x, y]): [number, number] => {
      const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
      return [point.x, point.y];
    }, hexCentre(hex));
}

export async function clickHex(page: Page, hex: Hex): Promise<void> {
  await page.mouse.click(...(await hexPoint(page, hex)));
}
