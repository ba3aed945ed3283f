/** What the Markdown files point at exists: files, headings, commands, flags, models and levels. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { allModelNames } from "@lgeneral-bench/models/internal";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import { execa } from "execa";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));
const GENERATED = /^(\..*|node_modules|dist|build|bundle|results|api)$/;

const pagesIn = (folder) =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return GENERATED.test(entry.name) ? [] : pagesIn(path);
    return path.endsWith(".md") ? [path] : [];
  });
const pages = pagesIn("");

const read = (page) => readFileSync(join(root, page), "utf8");
const prose = (page) => read(page).replace(/^```.*?^```/gms, "");
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  captures(prose(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test("every relative link and anchor resolves", () => {
  const links = pages.flatMap((page) =>
    captures(prose(page), /\]\((?!https?:)([^)\s]+)\)/g).map((link) => [page, link]),
  );
  expect(links).toContainEqual(["README.md", "docs/install.md"]);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

test("every hosted model in an example is in pi's catalogue", async () => {
  const known = await allModelNames({ PI_CODING_AGENT_DIR: join(root, "no-settings") });
  const hosted = /(?<![\w/])((?:openai|anthropic|google|openrouter)\/[a-z][\w./-]*\w)/g;
  const named = pages.flatMap((page) => captures(read(page), hosted).map((name) => [page, name]));
  expect(named).not.toEqual([]);
  expect(named.filter(([, name]) => !known.includes(name))).toEqual([]);
});

test("the README's scale is the rating's", () => {
  const { landmarks, levels } = PROTOCOLS.rated.scale;
  const rows = [...read("README.md").matchAll(/^\| +([\d.]+) \| (?:`(.+?)`)?(.*)/gm)];
  const [, top, , meaning] = rows.pop();
  expect(rows.map(([, level, model]) => [model, Number(level)])).toEqual(
    landmarks.map(({ model, mean }) => [model, mean]),
  );
  expect(Number(top)).toBe(levels.length);
  const [own, other] = captures(meaning, /(\d+)%/g);
  expect(levels.at(-1).scenario(1, "axis")).toBe(`battle/1/${own}v${other}`);
});

test("the manual's index leads to every page", () => {
  const linked = captures(read("docs/README.md"), /\]\(([\w-]+\.md)/g);
  const manual = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  expect(manual.filter((name) => !linked.includes(name))).toEqual(["README.md"]);
});

const help = async (...command) =>
  (await execa("node", [join(root, "apps/cli/dist/main.js"), ...command, "--help"])).stdout;

test("--help gives every command a job", async () => {
  const text = await help();
  expect(text).toMatch(/^Rate a model:\n +doctor /m);
  expect(text).not.toContain("Commands:");
});

test("every command in an example exists, with its flags", async () => {
  const example = /^(?:lgeneral-bench|npm start --) ((?:data )?[a-z]+)([^'#|\n]*)/gm;
  const examples = pages.flatMap((page) => [...read(page).matchAll(example)]);
  expect(examples.length).toBeGreaterThan(40);
  for (const command of new Set(examples.map(([, name]) => name))) {
    const text = await help(...command.split(" "));
    expect(text).toContain(`Usage: lgeneral-bench ${command} `);
    const lines = examples.filter(([, name]) => name === command);
    const flags = lines.flatMap(([, , rest]) => captures(rest, / (--[a-z-]+)/g));
    expect(flags.filter((flag) => !text.includes(`  ${flag} `))).toEqual([]);
  }
}, 60_000);

test("every changeset has its front matter", () => {
  for (const name of readdirSync(join(root, ".changeset")).filter((each) => each.endsWith(".md"))) {
    expect(read(`.changeset/${name}`), name).toMatch(/^---\n(".+": \w+\n)+---\n/);
  }
});
