/** Installs the product into empty folders, from its tarballs and from git, and uses it there. */
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { startMock } from "@lgeneral-bench/models/mock";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execa } from "execa";
import { publint } from "publint";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { needPrograms } from "./support/extras.js";

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const root = fileURLToPath(new URL("../..", import.meta.url));
const QUIETLY = ["--no-audit", "--no-fund", "--prefer-offline"];
let tarballs: string[];
const isCommand = (tarball) => /lgeneral-bench-\d/.test(tarball.split("/").at(-1));

beforeAll(async () => {
  await execa("npm", ["run", "pack"], { cwd: root });
  tarballs = readdirSync(join(root, "dist"))
    .filter((name) => name.endsWith(".tgz"))
    .map((name) => join(root, "dist", name));
});

async function install(specs, env = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "installé "));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  writeFileSync(join(cwd, "package.json"), '{"private":true,"type":"module"}');
  await execa("npm", ["install", ...QUIETLY, ...specs], { cwd, env });
  return cwd;
}

async function expectMainJobs(cwd) {
  const command = join(cwd, "node_modules/.bin/lgeneral-bench");
  const env = { PATH: process.env.PATH, LGENERAL_BENCH_CONFIG: cwd, PI_CODING_AGENT_DIR: cwd };
  const cli = execa({ cwd, env, extendEnv: false });

  const { manual } = JSON.parse((await cli(command, ["where", "--json"])).stdout);
  expect(readFileSync(manual, "utf8")).toContain("# The manual");

  const server = await startMock();
  onTestFinished(() => server.close());
  await cli(command, ["run", "--base-url", server.url, "--model", "local/mock", "--track", "L1"]);
  const { entries } = JSON.parse((await cli(command, ["board", "--json", "--site"])).stdout);
  expect(entries.find(({ model }) => model === "local/mock").tracks.L1.games).toBe(4);
  expect(readdirSync(join(cwd, "results/site/games"))).toHaveLength(4);

  const ui = cli(command, ["ui", "--no-open", "--json"], { reject: false });
  onTestFinished(async () => void (ui.kill() && (await ui)));
  const { url } = JSON.parse((await ui[Symbol.asyncIterator]().next()).value);
  const [, script] = /src="(.+?\.js)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get("content-type")).toContain("javascript");

  const client = new Client({ name: "test", version: "0" });
  await client.connect(
    new StdioClientTransport({ command, args: ["mcp", "--name", "me/mcp"], cwd, env }),
  );
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: "get_state", arguments: {} })).content[0].text).toContain(
    "Turn 1 of",
  );
}

test("each tarball has the manual, in which every link leads to a file", async () => {
  for (const tarball of tarballs) {
    const cwd = mkdtempSync(join(tmpdir(), "tarball-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    await execa("tar", ["-xzf", tarball, "--strip-components=1"], { cwd });
    const files = readdirSync(cwd, { recursive: true, encoding: "utf8" });
    expect(files).toContain(isCommand(tarball) ? "manual/docs/start.md" : "manual/docs/api/env.md");
    const broken = files
      .filter((file) => file.endsWith(".md") && !file.endsWith("licenses.md"))
      .flatMap((page) => {
        const links = readFileSync(join(cwd, page), "utf8").matchAll(/\]\((?!http)([^)#\s]+)/g);
        return [...links].map(([, link]) => join(page, "..", link));
      })
      .filter((target) => !files.includes(target));
    expect(broken, tarball).toEqual([]);
  }
});

test("the command's tarball is enough by itself", async () => {
  const cwd = await install(tarballs.filter(isCommand));
  await expectMainJobs(cwd);
  const engine = join(cwd, "node_modules/lgeneral-bench/dist/node_modules/@lgeneral-bench/engine");
  expect(readdirSync(engine)).toEqual(expect.arrayContaining(["LICENSE", "Makefile", "src"]));
});

test("an install from git builds the command", async (context) => {
  needPrograms(context, "git");
  // A repository of the files as they stand, committed or not.
  const repository = mkdtempSync(join(tmpdir(), "repository-"));
  onTestFinished(() => rmSync(repository, { recursive: true }));
  await execa("git", ["init", "--bare", repository]);
  const git = (...args) =>
    execa("git", ["--git-dir", repository, "--work-tree", root, ...args], { cwd: root });
  await git("add", "--all");
  await git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test");
  // What this checkout has already built from the same sources is not built again.
  const env = { TURBO_CACHE_DIR: join(root, ".turbo/cache") };
  const cwd = await install([`git+${pathToFileURL(repository)}`], env);
  await expectMainJobs(cwd);
  const readme = readFileSync(join(cwd, "node_modules/lgeneral-bench-workspace/README.md"), "utf8");
  expect(readme).toContain("](bundle/manual/docs/README.md)");
});

test("a strict TypeScript program compiles and runs against the libraries' tarballs", async () => {
  const libraries = tarballs.filter((name) =>
    /-(client|core|engine|env|harness|launcher|models|scenarios|scorer)-\d/.test(name),
  );
  const cwd = await install([...libraries, "@types/node@20"]);
  cpSync(join(root, "e2e/test/support/consumer.ts"), join(cwd, "consumer.ts"));
  const flags = ["--strict", "--module", "nodenext", "--target", "es2023", "--skipLibCheck"];
  await execa(join(root, "node_modules/.bin/tsc"), [...flags, "consumer.ts"], { cwd });
  const { grade, byClient, byHarness } = JSON.parse(
    (await execa("node", ["consumer.js"], { cwd })).stdout,
  );
  expect(byHarness).toEqual(byClient);
  expect(grade.outcome).toBe("loss");
});

test("every tarball passes publint and attw", async () => {
  const tool = execa({ preferLocal: true, cwd: join(root, "e2e") });
  expect(tarballs).toHaveLength(16);
  for (const tarball of tarballs) {
    const pack = { tarball: new Uint8Array(readFileSync(tarball)).buffer };
    expect((await publint({ pack, strict: true, level: "error" })).messages, tarball).toEqual([]);
    if (isCommand(tarball) || tarball.includes("-engine-")) continue;
    await tool("attw", [tarball, "--profile", "esm-only", "--exclude-entrypoints", "style.css"]);
  }
});
