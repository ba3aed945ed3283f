/** Checks every position in the folders given, by default the bundled ones. Exits 1 on a difference. */
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { BUNDLED_POSITIONS, checkPosition, findPositions } from "./positions.js";

const given = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD ?? "", folder));
const folders = given.length ? given : [BUNDLED_POSITIONS];
const paths = (await Promise.all(folders.filter(existsSync).map(findPositions))).flat();
const bare = folders.find((folder) => !paths.some((path) => dirname(path) === resolve(folder)));
if (bare) {
  console.error(`There is no NAME.expected.json in ${bare}. Name a folder of positions.`);
  process.exit(2);
}

let matched = 0;
for (const path of paths) {
  const { units, differences } = await checkPosition(path).catch((error: Error) => ({
    units: 0,
    differences: [error.message],
  }));
  const [first] = differences;
  if (first) console.log(`${basename(path)}: ${differences.length} differences, first: ${first}`);
  else console.log(`${basename(path)}: all ${units} units match`);
  if (!first) matched++;
}
console.log(`${matched} of ${paths.length} positions match`);
if (matched === 0 || matched < paths.length) process.exitCode = 1;
