/** Puts the manual into a package, so that its README's links lead somewhere once it is installed. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ROOT } from "./shell.js";

/** A link to anything else, such as a source file, becomes plain text. Pictures are left out. */
const SHIPPED = /\.(md|schema\.json|ya?ml|cff)$|^examples\/|LICENSE$/;
const LINK = /(!?)\[((?:[^[\]]|\[[^\]]*\])*)\]\((?!https?:|#)([^)#\s]+)(#[^)\s]*)?\)/g;

/**
 * Copies one file of the repository, with its links led into `manual`, and then what it links to.
 * @param {string} path from the repository's root
 * @param {string} to
 * @param {string} manual
 * @returns {void}
 */
function ship(path, to, manual) {
  const text = readFileSync(join(ROOT, path), "utf8");
  /** @type {string[]} */
  const linked = [];
  /** @type {(link: string, ...parts: string[]) => string} */
  const relink = (_link, isPicture, label = "", file = "", anchor = "") => {
    const target = join(dirname(path), file);
    if (isPicture) return "";
    if (!SHIPPED.test(target) || !existsSync(join(ROOT, target))) return label;
    linked.push(target);
    return `[${label}](${relative(dirname(to), join(manual, target))}${anchor})`;
  };
  mkdirSync(dirname(to), { recursive: true });
  const isPage = path.endsWith(".md");
  writeFileSync(to, isPage ? text.replace(LINK, relink).replace(/^<img .*/gm, "") : text);
  for (const target of linked) {
    if (!existsSync(join(manual, target))) ship(target, join(manual, target), manual);
  }
}

/**
 * Writes a package's README.md into `folder`, and the pages that it leads to into `manual`.
 * @param {string} from the package's folder in the repository
 * @param {string} folder
 * @param {string} [manual]
 * @returns {void}
 */
export function shipReadme(from, folder, manual = join(folder, "manual")) {
  ship(join(from, "README.md"), join(folder, "README.md"), manual);
}

/**
 * Gives a library the whole manual, and the API reference that `npm run docs` wrote.
 * @param {string} folder
 * @returns {void}
 */
export function shipReference(folder) {
  const manual = join(folder, "manual");
  ship("docs/README.md", join(manual, "docs/README.md"), manual);
  for (const name of readdirSync(join(ROOT, "docs/api"))) {
    ship(`docs/api/${name}`, join(manual, "docs/api", name), manual);
  }
}
