import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { entryVariant, readVariant } from "../src/variant.js";
import { games } from "./support.js";

/** Every kind of text over some turns of Poland, refusals included. */
async function allTexts(variant) {
  const game = await games.start({ scenario: "poland-attack", variant, limits: false });
  const texts = [game.prompt, JSON.stringify(game.tools)];
  const call = async (name, args) => texts.push((await game.call(name, args)).text);
  for (let turn = 0; turn < 3; turn++) {
    texts.push(game.opening());
    await call("get_state");
    for (const { at, layer } of game.state.units) {
      const unit = game.state.units.find((each) => `${each.at}${each.layer}` === `${at}${layer}`);
      if (!unit) continue;
      await call("get_state", { unit: at, area: at });
      await call("act", { type: "move", unit: at, layer, to: [16, 14] });
      await call("act", { type: "attack", unit: at, layer, target: [16, 14] });
      const [attack] = unit.attacks;
      const order = attack
        ? { type: "attack", target: attack.target, target_layer: attack.layer }
        : { type: "move", to: unit.moves[unit.moves.length >> 1] };
      await call("act", { ...order, unit: at, layer });
    }
    await call("end_turn", { notes: "A secret plan." });
  }
  return texts.join("\n");
}

test.each([
  ["odds", [/\bkill\d/, /\blose\d/, /\brugged\d+%/, /\bdestroy\w+%/, /expecting/, /suppress\d/]],
  [
    "moves",
    [/\bmove x\d/, /\bride x\d/, /move up to/, /It can move to/, /(move|ride) also/, /no longer/],
  ],
  ["notes", [/notes/i, /A secret plan/]],
])("%s=off leaves no trace in any text", async (key, traces) => {
  const [plain, without] = [await allTexts(), await allTexts({ [key]: "off" })];
  for (const trace of traces) {
    expect(plain).toMatch(trace);
    expect(without).not.toMatch(trace);
  }
  expect(without).toMatch(/\| attack \d/);
});

test("a briefing takes the place of the rules, and is the same however its file was saved", async () => {
  const folder = mkdtempSync(join(tmpdir(), "lgeneral-variant-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const read = (content) => {
    writeFileSync(join(folder, "rules.md"), content);
    return readVariant({ briefing: "rules.md" }, folder);
  };
  const text = "Take Łódź.\nBe quick.";
  expect(read("\uFEFFTake Łódź. \r\nBe quick.\r\n")).toEqual({ briefing: { text } });
  expect(() => read(Buffer.from(`\uFEFF${text}`, "utf16le"))).toThrow(/UTF-8/);
  expect(() => read(" \n")).toThrow(/empty/);
  expect(entryVariant(read(text))).not.toEqual(entryVariant(read(`${text}!`)));
  const { prompt } = await games.start({ scenario: "L1", variant: { briefing: { text } } });
  expect(prompt.startsWith(`${text}\n\n# Playing`)).toBe(true);
});

test("a variant that changes nothing is none, and a wrong value is named", () => {
  expect(readVariant({ odds: "on", notes: true, history: 0 })).toBeUndefined();
  expect(readVariant({ history: "2", odds: "OFF" })).toEqual({ odds: "off", history: 2 });
  expect(() => readVariant({ history: -1 })).toThrow(/history is -1/);
  expect(() => readVariant({ moves: "no" })).toThrow(/on or off/);
});
