/** The importer on data that others wrote: LGeneral's free scenarios. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { listScenarios, loadScenario } from "../src/node.js";
import { folderWith, needs, SYSTEM_DATA } from "./extras.js";

const options = { data: SYSTEM_DATA };

beforeEach((context) => needs(context, `${SYSTEM_DATA}/scenarios/kukgen`, "lgeneral-data"));

test("all 22 scenarios load, and each result's winner is the one that its message announces", async () => {
  const { scenarios, broken } = await listScenarios(options);
  const names = scenarios.map(({ name }) => name).filter((name) => name.startsWith("kukgen/"));
  expect(broken).toEqual([]);
  expect(names).toHaveLength(22);
  for (const name of names) {
    const { victory, sides } = await loadScenario(name, options);
    for (const { message, winner } of [...victory.conditions, victory.otherwise]) {
      // The importer never reads a message, such as "Entente Defeat" or "Blue forces Victory".
      const subject = sides.findIndex(({ id }) => message.toLowerCase().startsWith(id));
      expect(subject, `${name}: ${message}`).not.toBe(-1);
      expect(winner, `${name}: ${message}`).toBe(
        sides[/Defeat/.test(message) ? 1 - subject : subject].id,
      );
    }
  }
}, 60_000);

test("Piave's second player is trimmed, and its condition still names nobody", async () => {
  const { name, sides, victory } = await loadScenario("KUKGEN/piave", options);
  expect([name, sides[1].id]).toEqual(["kukgen/Piave", "entente"]);
  expect(victory.conditions[0]).toMatchObject({ winner: "entente", any: [{ side: null }] });
});

test("a scenario saved again by a Windows editor loads the same", async () => {
  const path = `${SYSTEM_DATA}/scenarios/kukgen/Ancona`;
  const text = `\uFEFF${readFileSync(path, "latin1").replaceAll("\n", "\r\n\r\n")}`;
  const saved = await loadScenario(join(folderWith({ Ancona: text }), "Ancona"), options);
  expect(saved).toEqual(await loadScenario(path, options));
});
