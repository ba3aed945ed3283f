/** Gives orders on the play page as a person does. */
import type { Hex, Order } from "@lgeneral-bench/client";
import { parseHex } from "@lgeneral-bench/scenarios";
import { expect } from "vitest";
import { clickHex } from "./browser.js";
import { eventually, type openPage } from "./support.js";

export type Page = Awaited<ReturnType<typeof openPage>>;

export async function marked(page: Page, mark: string) {
  const values = await page
    .locator(`[${mark}]`)
    .evaluateAll((all, name) => all.map((each) => each.getAttribute(name) ?? ""), mark);
  return values.map((value) => parseHex(value.replace(/,(ground|air)$/, "")) as Hex);
}

/** Waits for the human's turn, and skips the showing of the opponent's. */
export async function awaitTurn(page: Page) {
  await eventually(async () => {
    await page.keyboard.press("Escape");
    return page.field("Whose turn").textContent();
  }).toMatch(/^You|drawn/);
}

/** Clicks a hex or a named button, and gives the order that the engine then accepted. */
export async function clickOrder(page: Page, target: Hex | string): Promise<Order> {
  const [response] = await Promise.all([
    page.waitForResponse("**/api/play/order"),
    typeof target === "string" ? page.button(target).first().click() : clickHex(page, target),
  ]);
  expect(response.status()).toBe(200);
  await page.locator("[aria-busy=false]").waitFor();
  return response.request().postDataJSON().order;
}
