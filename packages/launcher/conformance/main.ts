/** Checks every position in the folders given, by default the bundled ones. Exits 1 on a difference. */
import { basename, resolve } from "node:path";
import { BUNDLED_POSITIONS, checkPosition, findPositions } from "./positions.js";

const given = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD ?? "", folder));
const paths = (
  await Promise.all((given.length ? given : [BUNDLED_POSITIONS]).map(findPositions))
).flat();

let matched = 0;
for (const path of paths) {
  const { units, differences } = await checkPosition(path);
  const [first] = differences;
  if (first) console.log(`${basename(path)}: ${differences.length} differences, first: ${first}`);
  else console.log(`${basename(path)}: all ${units} units match`);
  if (!first) matched++;
}
console.log(`${matched} of ${paths.length} positions match`);
if (matched === 0 || matched < paths.length) process.exitCode = 1;
