/** Makes the pictures in docs/images/, from real games of the mock model and the built-in players. */
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { GameRecord } from "@lgeneral-bench/client";
import { startMock } from "@lgeneral-bench/models/mock";
import { readRecord, runSuite, type Server, startRun } from "@lgeneral-bench/runner";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import type { Page } from "playwright-core";
import UPNG from "upng-js";
import { startWebApp } from "../src/index.js";
import { launchChromium } from "../test/browser.js";

const IMAGES = fileURLToPath(new URL("../../../docs/images/", import.meta.url));
/** These need the height, for the whole of Poland or for the cost chart. */
const TALL = ["game", "play", "models"];
const COLOURS = 256;
const MOCK = { model: "mock/scripted" };

/** The end of the side's turn with the most fighting. */
function busiestTurn({ steps }: GameRecord, side: string): number {
  const ends = [];
  let fights = 0;
  for (const [index, step] of steps.entries()) {
    fights += Number(step.side === side && step.action.type === "attack");
    if (step.action.type !== "end_turn") continue;
    ends.push({ step: index + 1, fights });
    fights = 0;
  }
  return ends.reduce((best, end) => (end.fights > best.fights ? end : best)).step;
}

const dir = await mkdtemp(join(tmpdir(), "lgeneral-bench-"));
const stop = new AbortController();
const [fast, slow] = await Promise.all([startMock(), startMock({ delayMs: 700 })]);
const serversAt = ({ url }: { url: string }): Server[] => [
  { name: "mock", kind: "openai", base_url: url, games_at_once: 4, models: [], profiles: {} },
];
const app = await startWebApp({ dir });
const browser = await launchChromium();

async function shoot(
  name: string,
  url: string,
  colorScheme: "light" | "dark",
  prepare: (page: Page) => Promise<unknown>,
): Promise<void> {
  const page = await browser.newPage({
    viewport: { width: 1280, height: TALL.includes(name) ? 1000 : 800 },
    colorScheme,
    reducedMotion: "reduce",
  });
  await page.goto(url);
  await prepare(page);
  await page.evaluate("document.fonts.ready");
  await page.waitForTimeout(500);
  const shot = UPNG.decode(new Uint8Array(await page.screenshot()).buffer);
  const small = UPNG.encode(UPNG.toRGBA8(shot), shot.width, shot.height, COLOURS);
  await writeFile(join(IMAGES, `${name}.png`), new Uint8Array(small));
  await page.close();
}

try {
  await writeFile(
    join(dir, "prices.json"),
    JSON.stringify({ [MOCK.model]: { input: 1, output: 5 } }),
  );
  const models = [MOCK, { model: "bot/cpu" }, { model: "bot/random" }, { model: "dummy/dummy" }];
  const { results } = await runSuite({
    dir,
    servers: serversAt(fast),
    suite: { name: "Quick table", models, scenarios: [{ protocol: "open" }] },
  });
  const game = results.find(
    ({ model, track }) => model === MOCK.model && track === "poland-attack",
  );
  const record = game && readRecord(dir, game);
  if (!record) throw new Error("The mock did not play Poland.");
  await shoot(
    "game",
    `${app.url}games/${game.id}#step=${busiestTurn(record, game.side)}&view=${game.side}`,
    "light",
    (page) => page.locator(".call").first().waitFor(),
  );
  await shoot("models", `${app.url}models`, "dark", (page) =>
    page.getByText("Practical score").waitFor(),
  );

  const suite = {
    name: "More seeds",
    models: [MOCK],
    scenarios: [{ protocol: "open" as const, seed: 3 }],
  };
  const run = await startRun({ dir, servers: serversAt(slow), suite, signal: stop.signal });
  await shoot("runs", `${app.url}runs/${run.id}`, "light", (page) =>
    page.getByText(/^[3-9] of 14$/).waitFor({ timeout: 120_000 }),
  );
  stop.abort();
  await run.done;

  await shoot("editor", `${app.url}editor`, "light", async (page) => {
    await page.getByLabel("Open a scenario").selectOption("Benchmark3");
    await page.getByRole("button", { name: "Mirror" }).click();
  });
  const play = await startWebApp({
    dir,
    play: {
      scenario: bundledScenario("Poland"),
      model: "bot/cpu",
      player: "bot/cpu",
      side: "axis",
      seed: 1,
    },
  });
  await shoot("play", play.url, "dark", async (page) => {
    await page.getByRole("button", { name: "Skip" }).click();
    for (let tries = 0; tries < 20 && (await page.locator("[data-target]").count()) === 0; tries++)
      await page.getByRole("button", { name: "Next unit" }).click();
  }).finally(play.close);
} finally {
  stop.abort();
  await Promise.all([browser.close(), app.close(), fast.close(), slow.close()]);
  await rm(dir, { recursive: true, force: true });
}
