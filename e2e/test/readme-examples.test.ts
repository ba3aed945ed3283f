/** Runs the example that each package's README opens with, against the built packages. */
import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));
const packages = [
  "scenarios",
  ...["packages", "apps"].flatMap((group) =>
    readdirSync(join(root, group)).map((name) => `${group}/${name}`),
  ),
];
const RUNNERS = { js: ["node"], sh: ["bash", "-euo", "pipefail"] };

test.each(packages)("the example of %s runs and prints something", async (name) => {
  const readme = readFileSync(join(root, name, "README.md"), "utf8");
  const [, language, code] = /^```(\w*)\n(.*?)^```/ms.exec(readme) ?? [];
  expect(Object.keys(RUNNERS)).toContain(language);

  const folder = mkdtempSync(join(tmpdir(), "readme-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(root, "e2e/node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), '{"type":"module"}');
  writeFileSync(join(folder, `example.${language}`), code);

  const [program, ...args] = RUNNERS[language];
  const options = { cwd: folder, preferLocal: true, timeout: 50_000 };
  const { stdout } = await execa(program, [...args, `example.${language}`], options);
  expect(stdout).not.toBe("");
  expect(stdout).not.toMatch(/undefined|NaN/);
});
