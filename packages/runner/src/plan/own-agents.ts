/** The players of the user's own. What they say as they fail may hold a key, so it never becomes a result. */
import { inspect } from "node:util";
import { CodedError, usageError } from "@lgeneral-bench/core";
import { type Agent, commandAgent, ModelUnavailable, type Turn } from "@lgeneral-bench/harness";
import { AGENT_FAILED } from "@lgeneral-bench/scorer/internal";
import { shortHash } from "../hash.js";
import type { DriveOptions, LocalOptions, OwnAgent } from "../run/types.js";
import { openAgentLog } from "./agent-log.js";
import { commandFiles, commandHash, editedCode } from "./command-files.js";

const VERSION = /^[^\p{Cc}]{1,100}$/u;

export async function ownAgents({ agents = [], command, host }: DriveOptions): Promise<OwnAgent[]> {
  const all = [...agents.map(discreet), ...(command ? [await commandPlayer(command)] : [])];
  if (host && all.length > 0) {
    throw usageError(
      "conflicting_flags",
      "Workers run no code of yours, so your own agent cannot play through a queue. Use --shard.",
    );
  }
  return all.map((own) => {
    const version = own.version?.trim().normalize();
    if (version === undefined || VERSION.test(version)) return { ...own, version };
    throw usageError("bad_option", "An agent's version must be one line of 1 to 100 characters.");
  });
}

async function commandPlayer(given: NonNullable<LocalOptions["command"]>): Promise<OwnAgent> {
  const { line, cwd, version, model = `command/${shortHash(line, 8)}` } = given;
  const files = await commandFiles(line, cwd ?? process.cwd());
  const hash = await commandHash(line, files);
  return {
    ...{ model, agent: "command", version, hash },
    async createAgent({ log }) {
      const edited = editedCode(files);
      if (!edited || hash === (await commandHash(line, files).catch(() => "")))
        return commandAgent({ command: line, cwd, onOutput: openAgentLog(log).write });
      const message =
        "The agent's code has changed during the run, so it is another agent. Start a new run to play it.";
      throw new CodedError("agent_changed", message);
    },
  };
}

function discreet(own: OwnAgent): OwnAgent {
  return {
    ...own,
    async createAgent(game): Promise<Agent> {
      const guarded = async <T>(work: () => T | Promise<T>, turn?: Turn): Promise<T> => {
        try {
          return await work();
        } catch (error) {
          const failure = withoutWords(error, game.log);
          if (failure !== error && turn && !turn.over)
            turn.conversation.notice(failure.code, failure.message);
          throw failure;
        }
      };
      const agent = await guarded(() => own.createAgent(game));
      return {
        clock: agent.clock,
        playTurn: (turn) => guarded(() => agent.playTurn(turn), turn),
        leave: (...ending) => guarded(() => agent.leave?.(...ending)),
      };
    },
  };
}

/** Our own errors pass through an agent, and keep their words. */
function withoutWords(error: unknown, log: string): CodedError {
  if (error instanceof CodedError && !(error instanceof ModelUnavailable)) return error;
  openAgentLog(log).write(`${inspect(error)}\n`);
  if (!(error instanceof ModelUnavailable))
    return new CodedError(AGENT_FAILED, "The agent threw an error.");
  const code = /^[a-z_]{1,32}$/.test(error.code) ? error.code : "agent_unavailable";
  return new ModelUnavailable(code, "The agent's model could not answer.");
}
