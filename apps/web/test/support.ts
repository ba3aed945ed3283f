/** An app on a folder of its own, a mock model, and a page that fails its test on any error. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type MockOptions, startMock } from "@lgeneral-bench/models/mock";
import { saveServers } from "@lgeneral-bench/runner";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { expect, onTestFinished, type TestContext, test, vi } from "vitest";
import { startWebApp, type WebAppOptions } from "../src/index.js";
import { findChromium, launchChromium, NO_CHROMIUM } from "./browser.js";

export function scratchFolder() {
  const dir = mkdtempSync(join(tmpdir(), "lgeneral-web-"));
  vi.stubEnv("LGENERAL_BENCH_SERVERS", join(dir, "servers.json"));
  vi.stubEnv("XDG_STATE_HOME", join(dir, "state"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export async function startApp(options: Partial<WebAppOptions> = {}) {
  const dir = options.dir ?? scratchFolder();
  const app = await startWebApp({ ...options, dir });
  onTestFinished(() => app.close());
  const at = (path: string) => new URL(path, app.url).href;
  async function api(method: string, path: string, body?: unknown) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(at(`/api${path}`), {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }
  return { ...app, dir, at, api };
}

/** Its model is `mock/scripted`. */
export async function addMock(options: MockOptions = {}) {
  const mock = await startMock({ models: ["scripted"], ...options });
  onTestFinished(() => mock.close());
  await saveServers([{ name: "mock", kind: "openai", base_url: mock.url, games_at_once: 2 }]);
  return mock;
}

/** All the files share it, as they are not isolated. Playwright ends it when their process ends. */
let browser: Promise<Browser> | undefined;

export function browserTest(name: string, run: (context: TestContext) => Promise<void>) {
  test(name, (context) => {
    context.skip(!findChromium(), NO_CHROMIUM);
    return run(context);
  }, 180_000);
}

export async function openPage(url: string, options: BrowserContextOptions = {}) {
  browser ??= launchChromium();
  const page = await (await browser).newPage({
    viewport: { width: 1024, height: 640 },
    reducedMotion: "reduce",
    ...options,
  });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  /** What the page has asked. It is answered yes, unless the test has queued other `answers`. */
  const questions: string[] = [];
  const answers: boolean[] = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.message() || dialog.type());
    return (answers.shift() ?? true) ? dialog.accept() : dialog.dismiss();
  });
  onTestFinished(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return Object.assign(page, {
    questions,
    answers,
    saved: () => page.getByText("saved", { exact: true }).waitFor(),
    button: (name: string | RegExp) => page.getByRole("button", { name, exact: true }),
    field: (label: string) => page.getByLabel(label, { exact: true }),
    tab: (name: string) => page.getByRole("tab", { name }).click(),
    shows: (text: string | RegExp) => page.getByText(text).first().waitFor(),
  });
}

export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: 60_000 });
}
