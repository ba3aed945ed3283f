/** What the Markdown files point at exists: files, headings and hosted models. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { allModelNames } from "@lgeneral-bench/models";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));
const GENERATED = /^(\..*|node_modules|dist|build|bundle|results)$/;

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
