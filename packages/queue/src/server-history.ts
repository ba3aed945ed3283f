/** What a worker's servers have been, as its servers file changes. A run may still know an earlier state. */
import { isDeepStrictEqual } from "node:util";
import type { Tell } from "@lgeneral-bench/core/line-files";
import type { LocalHost } from "@lgeneral-bench/runner";
import type { ServerInfo } from "@lgeneral-bench/runner/internal";

export class ServerHistory {
  /** By name, as JSON carries them. The latest is last. */
  private readonly states = new Map<string, ServerInfo[]>();

  constructor(private readonly host: LocalHost) {}

  async refresh(tell: Tell): Promise<void> {
    const { changes, problem } = await this.host.serverNews();
    if (problem) tell(problem);
    for (const { server } of changes) this.note(server);
  }

  note(server: ServerInfo): void {
    const states = this.states.get(server.name) ?? [];
    const state = JSON.parse(JSON.stringify(server));
    if (!isDeepStrictEqual(states.at(-1), state)) this.states.set(server.name, [...states, state]);
  }

  hasBeen(name: string, known: unknown): boolean {
    return this.states.get(name)?.some((state) => isDeepStrictEqual(state, known)) ?? false;
  }

  /** Null unless it has changed from `known`. */
  since(name: string, known: unknown): ServerInfo | null {
    const latest = this.states.get(name)?.at(-1);
    return latest && this.hasBeen(name, known) && !isDeepStrictEqual(latest, known) ? latest : null;
  }
}
