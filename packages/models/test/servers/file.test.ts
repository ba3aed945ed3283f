import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { checkModel } from "../../src/index.js";
import { serversJsonSchema } from "../../src/servers/file.js";
import {
  gamesAtOnce,
  parseServers,
  readServers,
  saveServers,
  serversPath,
} from "../../src/servers/index.js";
import { findProfile } from "../../src/servers/loading.js";
import { findServer, isDryRun, modelSpec } from "../../src/servers/resolve.js";

const folder = mkdtempSync(join(tmpdir(), "servers é "));
vi.stubEnv("LGENERAL_BENCH_CONFIG", join(folder, "settings"));
vi.stubEnv("PI_CODING_AGENT_DIR", folder);
afterAll(() => rmSync(folder, { recursive: true }));

const BOX = {
  name: "Salle à manger",
  kind: "lmstudio",
  base_url: "http://box.lan:4000",
  key_env: "BOX_KEY",
  games_at_once: 2,
  models: [
    { id: "qwen3:8b", tool_mode: "text", context_length: 16384, sampling: { temperature: 0.6 } },
  ],
  profiles: { long: { context_length: 32768, gpu_offload: 0.5 } },
};
const fileOf = (...servers) => JSON.stringify({ servers }, null, 2);

test("servers are saved and read back, and wrong ones leave the file as it was", async () => {
  expect(await readServers()).toEqual([]);
  await saveServers([BOX]);
  await expect(saveServers([{ ...BOX, kind: "olama" }])).rejects.toThrow(/kind.*"ollama"/);
  expect(await readServers()).toEqual([BOX]);
  expect(JSON.parse(readFileSync(serversPath(), "utf8")).format).toBe(1);
});

test("a file as people save it gives the same servers", () => {
  const text = fileOf(BOX)
    .normalize("NFD")
    .replace('"lmstudio"', '"LMStudio "')
    .replace(/: ([\d.]+)/g, ': "$1"');
  expect(parseServers(`\uFEFF\n${text}\n\n`.replaceAll("\n", "\r\n"))).toEqual([BOX]);
});

test.each([
  [{ key_env: "sk-secret-123" }, /key_env: must be the name of a variable/],
  [{ api_key: "sk-secret-123" }, /api_key: unknown key/],
  [{ base_url: "http://me:sk-secret-123@box/v1" }, /base_url: must be/],
  [{ base_url: "box:4000" }, /base_url: must be/],
  [{ base_url: undefined }, /base_url: is needed/],
  [{ name: "OpenAI" }, /name: .* is taken/],
  [{ name: "dry-run" }, /name: .* is taken/],
  [{ kind: "vllm" }, /profiles: are only for kind lmstudio/],
  [{ games_at_once: 0 }, /games_at_once/],
  [{ models: [{ id: "a" }, { id: "a" }] }, /listed twice/],
  [{ restricted_hours: { time_zone: "Berlin", windows: [] } }, /time_zone: must be/],
  [
    { restricted_hours: { time_zone: "UTC", windows: [{ from: "8:00", to: "08:00" }] } },
    /same time/,
  ],
])("%j is refused by its line, and no key is repeated", (change, cause) => {
  const parse = () => parseServers(fileOf({ ...BOX, ...change }));
  expect(parse).toThrow(cause);
  expect(parse).toThrow(/^servers\.json:\d+:\d+/);
  expect(parse).not.toThrow(/sk-secret/);
});

test("the published JSON Schema is current", async () => {
  const text = `${JSON.stringify(serversJsonSchema(), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot("../../servers.schema.json");
});

test("a model's settings are those given, over the catalogue's", async () => {
  const server = await findServer("salle À manger", [BOX]);
  expect(
    await modelSpec(server, { id: "qwen3:8b", tool_mode: "auto", sampling: { top_p: 0.9 } }),
  ).toEqual({
    model: "Salle à manger/qwen3:8b",
    endpoint: { kind: "lmstudio", base_url: "http://box.lan:4000/v1", key_env: "BOX_KEY" },
    tool_mode: "auto",
    context_length: 16384,
    sampling: { temperature: 0.6, top_p: 0.9 },
  });
  expect(findProfile(server, "Long")).toEqual(BOX.profiles.long);
  expect(() => findProfile(server, "lung")).toThrow(/nearest are long/);
});

test("a name is a server, the dry run or a provider of pi", async () => {
  expect(await findServer("anthropic", [])).toMatchObject({ kind: "pi" });
  await expect(findServer("antropic", [])).rejects.toThrow(/nearest are anthropic/);
  const dryRun = await findServer("dry-run", []);
  expect(isDryRun(dryRun)).toBe(true);
  expect(await checkModel(await modelSpec(dryRun, { id: "scripted" }))).toMatchObject({ ok: true });
});

test.each([
  ["http://localhost:4000/v1", 1],
  ["http://[::1]:4000/v1", 1],
  ["http://192.168.1.20/v1", 1],
  ["http://bedroom.local/v1", 1],
  ["https://gateway.example.com/v1", 8],
])("%s gets %i at once", (base_url, games) => {
  expect(gamesAtOnce({ kind: "openai", base_url })).toBe(games);
  expect(gamesAtOnce({ kind: "openai", base_url, games_at_once: 9 })).toBe(9);
});
