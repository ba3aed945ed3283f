/** Runs the named benchmarks, or all, and prints their figures as Markdown tables. */
import { readdir } from "node:fs/promises";
import { basename } from "node:path";
import type { Benchmark, Figure } from "./support/figure.js";

function formatNumber(value: number): string {
  return value.toLocaleString(
    "en",
    value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

function meetsTarget({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return value <= atMost && value >= atLeast;
}

function formatRow(figure: Figure): string {
  const { name, value, unit, atMost, atLeast, peer } = figure;
  const amount = (number: number): string => `${formatNumber(number)} ${unit}`.trim();
  const target = [
    atLeast !== undefined && `≥ ${amount(atLeast)}`,
    atMost !== undefined && `≤ ${amount(atMost)}`,
    !meetsTarget(figure) && "**missed**",
  ].filter(Boolean);
  const rival = peer ? `${peer.name}: ${amount(peer.value)}` : "";
  return `| ${name} | ${amount(value)} | ${target.join(" ")} | ${rival} |`;
}

const available = (await readdir(new URL(".", import.meta.url)))
  .filter((file) => file.endsWith(".ts") && file !== "main.ts")
  .map((file) => basename(file, ".ts"));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : available;
const unknown = wanted.filter((name) => !available.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(", ")}. There are: ${available.join(", ")}.`);
  process.exit(2);
}

for (const name of wanted) {
  const { default: benchmark } = (await import(`./${name}.js`)) as { default: Benchmark };
  const figures = await benchmark();
  console.log(`\n### ${name}\n\n| Work | Measured | Target | Peer |\n|---|--:|--:|---|`);
  console.log(figures.map(formatRow).join("\n"));
  if (!figures.every(meetsTarget)) process.exitCode = 1;
}
