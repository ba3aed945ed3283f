/** The licences of the packages whose code a bundle holds. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
}

/**
 * @param {string} metafile esbuild's account of the bundle.
 * @param {string} base The folder that its paths start from.
 * @returns {string} Markdown.
 */
export function noticesFor(metafile, base) {
  const { inputs } = JSON.parse(readFileSync(metafile, "utf8"));
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].map((folder) => noticeOf(join(base, folder))).sort();
  return `# Bundled packages\n\n${notices.join("\n\n")}\n`;
}
