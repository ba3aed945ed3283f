/** The web app and the site in Chromium, on large maps, long transcripts and big folders. */
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { scriptedCall, spawnMock, startMock } from "@lgeneral-bench/models/mock";
import { runSuite, type Server, startRun } from "@lgeneral-bench/runner";
import { gamePaths, readResults } from "@lgeneral-bench/runner/folder";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { startWebApp } from "@lgeneral-bench/web";
import type { Browser, Page } from "playwright-core";
import { clickHex, launchChromium, WHOLE_BROWSERS } from "../../apps/web/test/browser.js";
import type { Benchmark, Figure } from "./support/figure.js";
import { writeMadeUpFolder } from "./support/folders.js";
import { inScratch, median } from "./support/measure.js";
import { cli, kill, succeed } from "./support/runs.js";

const UNIT = "[data-unit]";
const LOADS = 3;
const STEPS = 200;
const FRAMES = 200;
const GAMES = 1000;

function percentile95(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(0.95 * values.length)] ?? Number.NaN;
}

function serversAt({ url }: { url: string }): Server[] {
  return [
    { name: "mock", kind: "openai", base_url: url, games_at_once: 8, models: [], profiles: {} },
  ];
}

/** Each has an empty cache. */
async function open(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url, { waitUntil: "commit" });
  return page;
}

/** From the start of navigation to the end of the first frame that has `selector`. */
async function shownMs(browser: Browser, url: string, selector: string): Promise<number> {
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const page = await open(browser, url);
    const time = page.evaluate(async (wanted) => {
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(wanted));
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now();
    }, selector);
    times.push(await time);
    await page.close();
  }
  return median(times);
}

/** From the key to the end of its frame's script, layout and paint. The browser rasterises apart. */
async function stepMs(browser: Browser, url: string, ready = UNIT): Promise<number[]> {
  const page = await open(browser, url);
  await page.locator(ready).first().waitFor();
  const slider = page.getByLabel("Order", { exact: true });
  const steps = Math.min(STEPS, Number(await slider.getAttribute("max")));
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
  }, steps);
  if ((await slider.inputValue()) !== String(steps)) throw new Error("The replay did not step.");
  await page.close();
  return times;
}

/** From the click on its tab until it shows. The app keeps a review, so only the first one counts. */
async function reviewMs(browser: Browser, url: string): Promise<number> {
  const page = await open(browser, url);
  await page.locator(UNIT).first().waitFor();
  const time = await page
    .getByRole("tab", { name: "Review" })
    .evaluate(async (tab: HTMLElement) => {
      const start = performance.now();
      tab.click();
      do await new Promise(requestAnimationFrame);
      while (!/Costliest turns|cannot be judged/.test(document.body.textContent ?? ""));
      return performance.now() - start;
    });
  await page.close();
  return time;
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
      value: await shownMs(browser, poland, UNIT),
      unit: "ms",
      atMost: 500,
    },
    {
      name: "first board, a replay of Gorlice",
      value: await shownMs(browser, gorlice, UNIT),
      unit: "ms",
    },
    { name: "Review of Poland", value: await reviewMs(browser, poland), unit: "ms" },
    {
      name: "Review of Gorlice, which says that it cannot judge",
      value: await reviewMs(browser, gorlice),
      unit: "ms",
      atMost: 1000,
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

/** Poland, by a model that writes 100 kB of reasoning in each of ten replies a turn. */
async function transcriptFigures(browser: Browser, dir: string, appUrl: string): Promise<Figure[]> {
  const reasoning = "The river covers the flank, so the armour can wait a turn.\n".repeat(1700);
  let replies = 0;
  const mock = await startMock({
    keepRequests: false,
    reply: (request) => {
      if (request.isCheck) return undefined;
      const look = { name: "get_state", arguments: {} };
      if (request.messages.length === 2) replies = 0;
      const orders = { ...request, messages: request.messages.slice(0, 2) };
      const calls = [++replies < 9 ? look : scriptedCall(replies === 9 ? orders : request)];
      return { reasoning, calls };
    },
  });
  const scenarios = [{ scenario: "Poland", side: "axis" }];
  const suite = { models: [{ model: "mock/verbose" }], scenarios };
  const { results } = await runSuite({ dir, servers: serversAt(mock), suite }).finally(mock.close);
  const id = results[0]?.id ?? "";
  const url = `${appUrl}games/${id}`;
  const name = `a transcript of ${Math.round(statSync(gamePaths(dir, id).transcript).size / 1e6)} MB`;
  const steps = await stepMs(browser, url, ".reply");
  return [
    {
      name: `${name}: first board`,
      value: await shownMs(browser, url, UNIT),
      unit: "ms",
      atMost: 500,
    },
    { name: `${name}: reasoning shown`, value: await shownMs(browser, url, ".reply"), unit: "ms" },
    { name: `${name}: replay step, median`, value: median(steps), unit: "ms", atMost: 16 },
    { name: `${name}: replay step, 95th percentile`, value: percentile95(steps), unit: "ms" },
  ];
}

/** Clicks a button in the page, and times it to the end of the frame in which the page is idle again. */
function clickMs(page: Page, name: string): Promise<number> {
  return page.getByRole("button", { name, exact: true }).evaluate(async (button: HTMLElement) => {
    const start = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (document.querySelector("[aria-busy=true]"));
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  });
}

/** Playing and editing the largest map. */
async function handFigures(browser: Browser, dir: string, appUrl: string): Promise<Figure[]> {
  const scenario = await loadScenario("kukgen/Gorlice");
  const app = await startWebApp({
    dir,
    play: { scenario, model: "bot/cpu", player: "bot/cpu", seed: 1 },
  });
  const [selections, turns, strokes] = [[], [], []] as [number[], number[], number[]];
  try {
    const page = await open(browser, app.url);
    await page.evaluate("window.confirm = () => true");
    for (let turn = 0; turn < 3; turn++) {
      turns.push(await clickMs(page, "End turn"));
      // Skips the showing of the opponent's turn.
      await page.keyboard.press("Escape");
      for (let unit = 0; unit < 5; unit++) selections.push(await clickMs(page, "Next unit"));
    }
    await page.goto(`${appUrl}editor`);
    await page.getByLabel("Open a scenario").selectOption(scenario.name);
    await page.locator(UNIT).first().waitFor();
    await clickHex(page, [20, 20]);
    for (let pair = 0; pair < 5; pair++)
      for (const name of ["Undo", "Redo"]) strokes.push(await clickMs(page, name));
    await page.close();
  } finally {
    await app.close();
  }
  return [
    { name: "playing Gorlice: selecting a unit", value: median(selections), unit: "ms" },
    { name: "playing Gorlice: ending a turn, with the CPU's", value: median(turns), unit: "ms" },
    { name: "editing Gorlice: a change of terrain", value: median(strokes), unit: "ms" },
  ];
}

async function folderFigures(browser: Browser, dir: string): Promise<Figure[]> {
  const big = join(dir, "big");
  writeMadeUpFolder(big, 10_000);
  const start = performance.now();
  const ui = cli(dir, ["ui", "--dir", big, "--json"]);
  const { url } = JSON.parse(String((await once(ui.stdout, "data"))[0]));
  const started = performance.now() - start;
  const models = await shownMs(browser, `${url}models`, "tbody tr").finally(() => kill(ui));

  for (const folder of [big, dir]) await succeed(cli(dir, ["board", "--site", "--dir", folder]));
  const onSite = (folder: string, path: string): string =>
    pathToFileURL(join(folder, "site", path)).href;
  const poland = readResults(dir).find(({ scenario }) => scenario === "Poland");
  return [
    { name: "ui, until it listens", value: started, unit: "ms" },
    { name: "Models page, 10,000 games", value: models, unit: "ms" },
    {
      name: "site: front page, 10,000 games",
      value: await shownMs(browser, onSite(big, "index.html"), "#about"),
      unit: "ms",
    },
    {
      name: "site: first board, Poland",
      value: await shownMs(browser, onSite(dir, `games/${poland?.id}.html`), UNIT),
      unit: "ms",
      atMost: 500,
    },
  ];
}

/** Scrolls through a live run, a row every frame. */
async function runsFigure(browser: Browser, dir: string, appUrl: string): Promise<Figure> {
  const mock = await spawnMock({ delayMs: 2000 });
  const stop = new AbortController();
  const suite = {
    models: [{ model: "mock/scripted" }],
    scenarios: [{ scenario: "Benchmark", seeds: GAMES / 2 }],
  };
  const run = await startRun({ dir, servers: serversAt(mock), suite, signal: stop.signal });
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
    const browser = await launchChromium(WHOLE_BROWSERS);
    try {
      return [
        ...(await replayFigures(browser, dir, app.url)),
        ...(await transcriptFigures(browser, dir, app.url)),
        ...(await handFigures(browser, dir, app.url)),
        ...(await folderFigures(browser, dir)),
        await runsFigure(browser, dir, app.url),
      ];
    } finally {
      await browser.close();
      await app.close();
    }
  });

export default benchmark;
