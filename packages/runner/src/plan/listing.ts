/** The games that a run would have, in their order. Nothing is played or written. */
import { ResultIndex } from "../folder/read.js";
import { LocalHost } from "../play/local-host.js";
import type { RunOptions } from "../run/types.js";
import { checkSuite } from "../suite/files.js";
import { pinBriefings } from "../suite/variants.js";
import type { GameIdentity } from "./game.js";
import { Grounds } from "./ground.js";
import { Planner } from "./planner.js";

export async function listGames(options: RunOptions): Promise<GameIdentity[]> {
  const { dir, agents = [], host = new LocalHost(options) } = options;
  const planner = await Planner.open({
    ...{ dir, agents, host, settings: options },
    suite: pinBriefings(checkSuite(options.suite)),
    grounds: new Grounds(options.data),
    results: new ResultIndex(dir).refresh(),
  });
  return (await planner.games()).map(({ sides }) => sides[0].identity);
}
