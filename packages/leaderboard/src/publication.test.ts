import { buildBoard } from "@lgeneral-bench/scorer";
import { madeUpGame, madeUpLadder } from "@lgeneral-bench/scorer/testing";
import { describe, expect, test } from "vitest";
import { formatMarkdown, preparePublication } from "./index.js";

const published = (sketch) => preparePublication([madeUpGame(sketch)]).results[0];

test.each([
  ["local//home/ann/models/q.gguf", "local/…/q.gguf"],
  ["local/C:\\Users\\ann\\q.gguf", "local/…/q.gguf"],
  ["local/~/My Models/q.gguf", "local/…/q.gguf"],
  ["command/node ./agents/ann/play.js", "command/node …/play.js"],
  ["http://ann:secret@gpu:8080/v1", "(address)"],
  ["box at 192.168.1.20:1234", "box at (address)"],
  ["[fd00::1]:8080", "(address)"],
  ["anns-mac.local", "(address)"],
  ["gpubox:1234", "(address)"],
  ["openrouter/meta-llama/llama-3.1-8b:free"],
  ["ollama/qwen2.5:14b"],
  ["local/gpt-4.1"],
])("%s is published as %s", (name, expected = name) => {
  const { model, served_model, entry } = published({
    model: name,
    served_model: name,
    entry: { server: name, display_name: name },
  });
  expect([model, served_model, entry.server, entry.display_name]).toEqual(Array(4).fill(expected));
});

test.each([
  ["/home/ann/maps/x.json", "…/x.json"],
  ["ann/x.json", "…/x.json"],
  ["/usr/share/scenarios/pg/Norway", "pg/…/Norway"],
  ["kukgen/Ancona", "kukgen/Ancona"],
  ["fresh/L2/7", "fresh/L2/7"],
])("scenario %s is published as %s", (scenario, expected) => {
  expect(published({ scenario }).scenario).toBe(expected);
});

test("a server's error keeps its code and loses its words", () => {
  const error = { code: "auth", message: "Key sk-12 is wrong at http://10.0.0.1" };
  expect(published({ status: "api_error", error }).error).toEqual({ code: "auth", message: "" });
});

test("entries that differ only in what is hidden stay apart, and keep their price", () => {
  const games = ["local//a/m", "local//b/m"].flatMap((model) => madeUpLadder({ model }));
  const { board } = preparePublication(games, {
    prices: { "local//b/m": { input: 0, output: 0 } },
  });
  expect(board.entries.map((row) => [row.name, row.cost_per_game])).toEqual([
    ["local/…/m", null],
    ["local/…/m 2", 0],
  ]);
});

describe("a secret seed", () => {
  const SECRET = 987_654_321_000;
  const games = [
    ...madeUpLadder({ model: "a/a", points: 0 }),
    ...madeUpLadder(
      ({ seed, track }) => ({
        model: "a/a",
        protocol: "fresh",
        points: seed === SECRET ? 1 : 0.6,
        first_seed: SECRET,
        scenario: `fresh/L1/${seed}`,
        versions: { scenario: track.kind === "arena" ? `of-${seed}` : "Poland" },
      }),
      undefined,
      SECRET,
    ),
  ];
  const settings = { format: 1, title: "T", seed_hash: "abc123", seed_revealed: false };
  const scores = ({ entries }) => entries.map(({ overall, raw, rank }) => [overall, raw, rank]);

  test("is nowhere in what is published, and the scores are the same", () => {
    const publication = preparePublication(
      games,
      { isMaintainerRun: ({ seed }) => seed > 2 },
      settings,
    );
    const markdown = formatMarkdown(publication.board, publication);
    expect(JSON.stringify(publication) + markdown).not.toContain("987654321");
    expect(markdown).toMatch(/self-reported.*secret seed.*maintainer.*abc123/s);
    expect(scores(publication.board)).toEqual(scores(buildBoard(games)));
  });

  test("shows once it is revealed", () => {
    const publication = preparePublication(games, {}, { ...settings, seed_revealed: true });
    expect(formatMarkdown(publication.board)).toContain(`seeds from ${SECRET}`);
  });
});
