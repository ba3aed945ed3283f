/** Steps games through the built `env`, as a user's program does, and prints what that cost. */
import { readdirSync, readFileSync } from "node:fs";
import { openGames } from "@lgeneral-bench/env";

const [work, count] = [process.argv[2], Number(process.argv[3])];
const GAMES_AT_ONCE = 256;
const games = await openGames();

/** Of this process and its engines, which Linux lists as its children. */
function usage() {
  const engines = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").match(/\d+/g);
  const read = (path, pattern) => Number(pattern.exec(readFileSync(`/proc/${path}`, "utf8"))[1]);
  const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
  const nanoseconds = (pid) =>
    sum(readdirSync(`/proc/${pid}/task`), (id) => read(`${pid}/task/${id}/schedstat`, /(\d+)/));
  const megabytes = (pids) => sum(pids, (pid) => read(`${pid}/status`, /VmRSS:\s*(\d+)/)) / 1024;
  return {
    wallMs: performance.now(),
    nodeMs: nanoseconds(process.pid) / 1e6,
    enginesMs: sum(engines ?? [], nanoseconds) / 1e6,
    megabytes: megabytes([process.pid, ...(engines ?? [])]),
    enginesMegabytes: megabytes(engines ?? []),
  };
}

/** Node's resident size rises and falls with its garbage, so growth goes by what is live. */
function liveMegabytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed / 2 ** 20 + usage().enginesMegabytes;
}

/** Attacks if it can, else moves a unit, else ends the turn. */
function nextCall({ units }, choice) {
  const act = (action) => ({ name: "act", arguments: { actions: [action] } });
  const attacker = units.find(({ attacks }) => attacks.length > 0);
  if (attacker)
    return act({ type: "attack", unit: attacker.at, target: attacker.attacks[0].target });
  const mover = units.find(({ moves }) => moves.length > 0);
  if (!mover) return { name: "end_turn", arguments: {} };
  return act({ type: "move", unit: mover.at, to: mover.moves[choice % mover.moves.length] });
}

const real = await games.start({ scenario: "L1" });

async function trials(total) {
  for (let seed = 1; seed <= total; seed++) {
    const trial = await real.imagine({ seed });
    const { refused, text } = await trial.call("act", nextCall(trial.state, seed).arguments);
    if (refused) throw new Error(text);
    await trial.close();
  }
}

let seeds = 0;
const live = [];

/** A game that ends is closed, and another is started and opened in its place. */
async function steps(total, atOnce = GAMES_AT_ONCE) {
  let done = 0;
  async function play(_, place) {
    while (done < total) {
      if (!live[place] || live[place].over) {
        await live[place]?.close();
        live[place] = await games.start({ scenario: "L1", seed: ++seeds });
        live[place].opening();
      }
      const { refused, text } = await live[place].step(nextCall(live[place].state, 7919 * done++));
      if (refused) throw new Error(text);
    }
  }
  await Promise.all(Array.from({ length: atOnce }, play));
}

const run = { trials, steps, crowd: (total) => steps(total, 1000) }[work];
// The first fifth warms the compiler up, and lets memory settle.
await run(count / 5);
const liveBefore = liveMegabytes();
const before = usage();
await run(count);
const after = usage();
const each = (key) => (after[key] - before[key]) / count;
const [wallMs, nodeMs, enginesMs] = ["wallMs", "nodeMs", "enginesMs"].map(each);
const { megabytes } = after;
const grown = liveMegabytes() - liveBefore;
console.log(JSON.stringify({ wallMs, nodeMs, enginesMs, megabytes, grown }));
await games.close();
