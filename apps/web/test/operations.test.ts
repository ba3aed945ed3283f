import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { publishFolder } from "@lgeneral-bench/publish";
import { readResults, runSuite } from "@lgeneral-bench/runner";
import { expect } from "vitest";
import { addMock, browserTest, openPage, startApp } from "./support.js";

browserTest("a model waits its operation away in one call, and the replay shows how", async () => {
  const { dir, at } = await startApp();
  let replies = 0;
  await addMock({
    reply: ({ isCheck }) =>
      isCheck ? undefined : { calls: [{ name: "end_turn", arguments: { until: 9 + ++replies } }] },
  });
  const suite = {
    models: [{ model: "mock/scripted" }],
    scenarios: [{ scenario: "operations/4/4" }],
  };
  await runSuite({ dir, suite });
  const [{ id, result }] = readResults(dir);
  expect([replies, result.turn > 2]).toEqual([1, true]);

  const page = await openPage(at(`/games/${id}`));
  await page.getByRole("tab", { name: "Review" }).click();
  await page.shows(`could be won until turn ${result.turn - 1}`);
  await page.getByRole("button", { name: "The fatal order" }).click();
  await page.shows("End the turn");
  await page.getByRole("button", { name: "A winning line" }).click();
  await page.shows("goes ashore");

  const site = join(dir, "public");
  await publishFolder(dir, { site });
  const published = await openPage(pathToFileURL(join(site, "games", `${id}.html`)).href);
  await published.shows(`Lost in turn ${result.turn - 1}`);
  await published.button("A winning line").click();
  await published.shows("goes ashore");
});
