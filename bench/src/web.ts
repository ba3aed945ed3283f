/** The web app in Chromium: its first board, a replay step on a large map, and a long list of games. */
import { spawnMock } from "@lgeneral-bench/harness/mock";
import { runSuite, type Server, startRun } from "@lgeneral-bench/runner";
import { startWebApp } from "@lgeneral-bench/web";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "../../apps/web/test/browser.js";
import type { Benchmark, Figure } from "./support/figure.js";
import { inScratch, median } from "./support/measure.js";

const LOADS = 5;
const STEPS = 300;
const FRAMES = 300;
const GAMES = 1000;

function percentile95(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(0.95 * values.length)] ?? Number.NaN;
}

/** Each has an empty cache. */
async function open(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url, { waitUntil: "commit" });
  return page;
}

/** From the start of navigation to the end of the first frame that has units. */
async function firstBoardMs(browser: Browser, url: string): Promise<number> {
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const page = await open(browser, url);
    const time = page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector("[data-unit]"));
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now();
    });
    times.push(await time);
    await page.close();
  }
  return median(times);
}

/** From the key to the end of its frame's script, layout and paint. The browser rasterises apart. */
async function stepMs(browser: Browser, url: string): Promise<number[]> {
  const page = await open(browser, url);
  await page.waitForFunction(
    (steps) => Number(document.querySelector<HTMLInputElement>("[aria-label=Order]")?.max) > steps,
    STEPS,
  );
  const times = await page.evaluate(async (steps) => {
    const taken = [];
    for (let step = 0; step < steps; step++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      await new Promise((resolve) => setTimeout(resolve));
      taken.push(performance.now() - start);
    }
    return taken;
  }, STEPS);
  if ((await page.getByLabel("Order", { exact: true }).inputValue()) !== String(STEPS))
    throw new Error("The replay did not step.");
  await page.close();
  return times;
}

async function replayFigures(browser: Browser, dir: string, appUrl: string): Promise<Figure[]> {
  const urlOf = async (scenario: string, side: string): Promise<string> => {
    const { results } = await runSuite({
      dir,
      servers: [],
      suite: { models: [{ model: "bot/cpu" }], scenarios: [{ scenario, side }] },
    });
    return `${appUrl}games/${results[0]?.id}`;
  };
  const [poland, gorlice] = [
    await urlOf("Poland", "axis"),
    await urlOf("kukgen/Gorlice", "central"),
  ];
  const figures: Figure[] = [
    {
      name: "first board, a replay of Poland",
      value: await firstBoardMs(browser, poland),
      unit: "ms",
      atMost: 500,
    },
    {
      name: "first board, a replay of Gorlice",
      value: await firstBoardMs(browser, gorlice),
      unit: "ms",
    },
  ];
  for (const [view, words] of [
    ["spectator", "everything shown"],
    ["central", "with fog"],
  ]) {
    const times = await stepMs(browser, `${gorlice}#view=${view}`);
    figures.push(
      {
        name: `replay step on Gorlice, ${words}, median`,
        value: median(times),
        unit: "ms",
        atMost: 16,
      },
      {
        name: `replay step on Gorlice, ${words}, 95th percentile`,
        value: percentile95(times),
        unit: "ms",
      },
    );
  }
  return figures;
}

/** Scrolls through a live run, a row every frame. */
async function runsFigure(browser: Browser, dir: string, appUrl: string): Promise<Figure> {
  const mock = await spawnMock({ delayMs: 2000 });
  const stop = new AbortController();
  const servers: Server[] = [
    {
      name: "mock",
      kind: "openai",
      base_url: mock.url,
      games_at_once: 8,
      models: [],
      profiles: {},
    },
  ];
  const suite = {
    models: [{ model: "mock/scripted" }],
    scenarios: [{ scenario: "Benchmark", seeds: GAMES / 2 }],
  };
  const run = await startRun({ dir, servers, suite, signal: stop.signal });
  try {
    const page = await open(browser, `${appUrl}runs/${run.id}`);
    await page.locator("[data-game]", { hasText: "running" }).first().waitFor();
    const seconds = await page.evaluate(async (frames) => {
      const start = await new Promise(requestAnimationFrame);
      for (let frame = 0; frame < frames; frame++) {
        document.querySelector(".games")?.scrollBy(0, 54);
        await new Promise(requestAnimationFrame);
      }
      return (performance.now() - start) / 1000;
    }, FRAMES);
    return {
      name: `scrolling a live run of ${GAMES} games`,
      value: FRAMES / seconds,
      unit: "frames/s",
      atLeast: 50,
    };
  } finally {
    stop.abort();
    await run.done;
    await mock.close();
  }
}

const benchmark: Benchmark = () =>
  inScratch(async (dir) => {
    const app = await startWebApp({ dir });
    const browser = await launchChromium();
    try {
      return [
        ...(await replayFigures(browser, dir, app.url)),
        await runsFigure(browser, dir, app.url),
      ];
    } finally {
      await browser.close();
      await app.close();
    }
  });

export default benchmark;
