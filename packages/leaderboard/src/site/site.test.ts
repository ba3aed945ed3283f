import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TABLE_SEEDS } from "@lgeneral-bench/scorer";
import { madeUpGame, madeUpLadder } from "@lgeneral-bench/scorer/testing";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { preparePublication } from "../index.js";
import { writeSite } from "./index.js";

const HEADER = { format: 1, seed: 1, controls: { axis: "remote", allies: "cpu" }, scenario: {} };
const RECORD = `${JSON.stringify({ ...HEADER, hash: "</script><!--", progress: {}, views: {} })}\n`;

let scratch: string;
let site: string;

beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), "site-"));
  site = join(scratch, "site");
  writeFileSync(join(scratch, "record"), RECORD);
  onTestFinished(() => rmSync(scratch, { recursive: true }));
});

const publish = (games, settings = undefined) =>
  writeSite(site, preparePublication(games, {}, settings), () => join(scratch, "record"));
const files = () =>
  readdirSync(site, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^viewer|^licenses/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
const everything = () =>
  files()
    .map((path) => path + readFileSync(path, "utf8"))
    .join("\n");

test("every link is relative and leads to a file", () => {
  expect(publish(madeUpLadder({})).replays).toBe(14);
  const pages = files().filter((path) => path.endsWith(".html"));
  expect(pages).toHaveLength(1 + 1 + 14);
  for (const page of pages) {
    for (const [, link] of readFileSync(page, "utf8").matchAll(/(?:href|src)="([^"#][^"]*)"/g)) {
      expect(link).not.toMatch(/^\/|:/);
      expect(existsSync(join(page, "..", link)), `${link} in ${page}`).toBe(true);
    }
  }
});

test("neither a name nor a record becomes markup", () => {
  publish(madeUpLadder({ model: '"><blink>', entry: { server: "</title><blink>" } }));
  for (const path of files().filter((each) => /\.(html|svg|md)$/.test(each))) {
    expect(readFileSync(path, "utf8")).not.toMatch(/<blink|<!--/);
  }
});

test("paths, addresses and a server's words are in no file", () => {
  const entry = { server: "10.1.2.3:1234", display_name: `sk-123${"a".repeat(30)}` };
  const failed = { status: "api_error", points: null, error: { code: "auth", message: "sk-123" } };
  publish([madeUpGame({ id: "a", model: "local//home/ann/m.gguf", entry }), madeUpGame(failed)]);
  expect(everything()).not.toMatch(/home.ann|10\.1\.2\.3|sk-123/);
});

test("replays are held back, with the reason, where they must be", () => {
  const { replays, withheld } = publish(
    [
      madeUpGame({ id: "../../outside" }),
      madeUpGame({ protocol: "pg", track: "poland-attack", scenario: "pg/Poland" }),
      madeUpGame({ protocol: null, track: null, scenario: "/data/scenarios/pg/Norway" }),
      madeUpGame({ seed: 2, status: "error", points: null }),
      madeUpGame({ seed: 555_666_777, first_seed: 555_666_777 }),
    ],
    { format: 1, title: "Board", seed_hash: "abc123", seed_revealed: false },
  );
  expect(replays).toBe(0);
  expect(Object.fromEntries(withheld)).toEqual({
    "the record is missing": 1,
    "Panzer General's data is not free": 2,
    "the game is not over": 1,
    "the seed is still secret": 1,
  });
  expect(everything()).not.toContain("555666777");
  expect(readdirSync(scratch).sort()).toEqual(["record", "site"]);
});

test("a record's own scenario decides whether it is free, and who is credited", () => {
  const recordOf = (scenario) =>
    writeFileSync(join(scratch, "record"), RECORD.replace("{}", JSON.stringify(scenario)));
  const game = madeUpGame({ id: "a", protocol: null, track: null, scenario: "saved.json" });
  recordOf({ name: "Renamed", credit: "from Panzer General's data (not free)" });
  expect(publish([game]).replays).toBe(0);
  recordOf({ name: "Renamed", credit: "Its author, CC BY-SA" });
  publish([game]);
  expect(readFileSync(join(site, "games/a.html"), "utf8")).toMatch(/: Its author.*CC BY-SA/);
  expect(readFileSync(join(site, "assets/licenses.md"), "utf8")).toMatch(/react-dom.*MIT/);
});

test("a badge gives the score only once the table is complete", () => {
  const badge = (games) => {
    publish(games);
    return readFileSync(join(site, "badges", readdirSync(join(site, "badges"))[0]), "utf8");
  };
  expect(badge(madeUpLadder({ points: 1 }))).toContain("0.675 open/quick");
  expect(badge(madeUpLadder({ points: 1 }).slice(1))).toContain(": provisional");
});

test("writing again removes old pages, and nothing that is not the site's", () => {
  publish(madeUpLadder({ model: "old/model" }));
  writeFileSync(join(site, "CNAME"), "kept");
  publish(madeUpLadder({ model: "new/model" }));
  expect(everything()).not.toMatch(/old.model/);
  expect(readFileSync(join(site, "CNAME"), "utf8")).toBe("kept");
});

test("a site never replaces the games that it is made from", () => {
  const games = madeUpLadder({ id: "a" });
  const refusal = expect.objectContaining({ code: "folder_in_use" });
  publish(games);
  const own = join(site, "data/games/a/record.jsonl");
  expect(() => writeSite(site, preparePublication(games), () => own)).toThrow(refusal);
  writeFileSync(join(site, "results.jsonl"), "");
  expect(() => publish([])).toThrow(refusal);
  expect(existsSync(own)).toBe(true);
});

test("a folder that holds something else under the site's names is refused", () => {
  mkdirSync(join(site, "games", "mine"), { recursive: true });
  expect(() => publish([])).toThrow(expect.objectContaining({ code: "folder_in_use" }));
  expect(readdirSync(site, { recursive: true })).toEqual(["games", join("games", "mine")]);
});

test("the front page says who leads, and whether the gap is real", () => {
  const front = (second) => {
    publish([...madeUpLadder({ model: "a/a", points: 1 }, TABLE_SEEDS.full), ...second]);
    return readFileSync(join(site, "index.html"), "utf8");
  };
  const weak = madeUpLadder({ model: "b/b", points: 0 }, TABLE_SEEDS.full);
  expect(front(weak)).toContain("a/a leads, with 0.847. Its lead over b/b is real.");
  const close = weak.map((game, at) => ({ ...game, points: at === 0 ? 0 : 1 }));
  expect(front(close)).toContain("Its lead over b/b may be luck");
  expect(front(madeUpLadder({ model: "bot/random" }))).toContain(
    "<b>bot/random</b> gives legal orders at random",
  );
});

test("an unfinished entry shows its progress, and no overall score", () => {
  publish(madeUpLadder({ points: 1 }).slice(0, 1));
  expect(everything()).toContain(">1 of 14<");
  expect(readFileSync(join(site, "index.html"), "utf8")).not.toMatch(/0\.067|Coverage/);
});

test("a defender's win is not captioned with the attacker's label", () => {
  const game = madeUpGame({ id: "a", outcome: "win", points: 1 });
  publish([{ ...game, points: 0.84, result: { ...game.result, label: "defeat", turn: 14 } }]);
  const page = readFileSync(join(site, "games/a.html"), "utf8");
  expect(page).toContain("Won in turn 14, for 0.84 points of 1");
  expect(page).not.toContain("(defeat)");
});
