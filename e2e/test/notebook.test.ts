/** Runs the notebook's code: always in Node, and on its own kernel where that is installed. */
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";

const root = fileURLToPath(new URL("../..", import.meta.url));
const cwd = join(root, "notebooks");
const notebook = JSON.parse(readFileSync(join(cwd, "scores.ipynb"), "utf8"));

/** The two calls of Deno's that the notebook makes. */
const DENO = `import { readFile } from "node:fs/promises";
const Deno = {
  readTextFile: (path) => readFile(path, "utf8"),
  jupyter: { display: (bundle) => console.log(bundle["image/svg+xml"]) },
};`;

const codeCells = ({ cells }) => cells.filter((cell) => cell.cell_type === "code");
const outputOf = (executed) =>
  codeCells(executed)
    .flatMap((cell) => cell.outputs)
    .flatMap((output) => output.text ?? output.data["image/svg+xml"])
    .join("");
/** Node and Deno draw tables differently, so only the figures are compared. */
const figures = (text) => text.slice(0, text.indexOf("<svg")).match(/-?\d\.\d+|is better/g);

function expectAsSaved(output) {
  expect(output).toMatch(/bot\/cpu is better.*<svg.*poland-attack.*<circle/s);
  expect(figures(output), "The saved notebook is stale: run it again").toEqual(
    figures(outputOf(notebook)),
  );
}

test("its code gives the figures that it was saved with", async () => {
  const folder = mkdtempSync(join(tmpdir(), "notebook-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(root, "e2e/node_modules"), join(folder, "node_modules"));
  const code = codeCells(notebook).map((cell) => cell.source.join(""));
  writeFileSync(join(folder, "notebook.mjs"), [DENO, ...code].join("\n"));
  expectAsSaved((await execa(process.execPath, [join(folder, "notebook.mjs")], { cwd })).stdout);
});

test("it runs on the Deno kernel", async ({ skip }) => {
  const kernels = await execa("jupyter", ["kernelspec", "list"], { reject: false });
  const missing = !kernels.stdout?.includes("deno");
  skip(missing, "Install Jupyter and Deno, then run: deno jupyter --install");
  const args = ["nbconvert", "--to", "notebook", "--execute", "--stdout", "scores.ipynb"];
  expectAsSaved(outputOf(JSON.parse((await execa("jupyter", args, { cwd })).stdout)));
}, 180_000);
