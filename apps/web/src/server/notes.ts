/** Says what holds a game up, or why it did not finish, in words for someone who is watching it. */
import type { GameStatus, RunStatus } from "@lgeneral-bench/runner/folder";
import type { GameResult } from "@lgeneral-bench/scorer";
import type { Status } from "@lgeneral-bench/scorer/internal";
import type { Note } from "../contract.js";

const DNF_REASONS: Partial<Record<Status, string>> = {
  dnf_exit: "it stopped giving orders",
  stalled: "it kept replying, but none of its orders was accepted",
  timeout: "it ran out of time",
};

const sentences = (...parts: (string | null | undefined)[]): string =>
  parts.filter(Boolean).join(" ");

export function dnfText(status: Status | null): string | undefined {
  const reason = status && DNF_REASONS[status];
  return reason ? `The model did not finish: ${reason}.` : undefined;
}

export function resultNote({ status, error }: GameResult): Note | null {
  const text = sentences(dnfText(status), error?.message);
  return text ? { text, fault: true } : null;
}

/** For a game that is still owed. */
export function statusNote(game: GameStatus, run: RunStatus): Note | null {
  const server = run.servers.find(({ name }) => name === game.server);
  const fault = (...parts: (string | null)[]): Note => ({ text: sentences(...parts), fault: true });
  const wait = (...parts: (string | null)[]): Note => ({ ...fault(...parts), fault: false });
  if (game.state === "failed") return fault("This game has stopped.", game.fault);
  if (game.state === "paused") return wait("This game is paused.", run.reason);
  if (game.state === "skipped" || game.state === "cancelled")
    return wait(`This game was ${game.state}, and has no score.`);
  if (!run.driven) return wait("Its run is stopped.", run.reason ?? run.fault?.message ?? null);
  if (game.fault) return fault("It is waiting, and will try again.", game.fault);
  if (server?.state === "backing_off" || server?.state === "stopped")
    return fault(`Waiting for the server ${server.name}.`, server.message);
  if (server?.state === "restricted" && game.state !== "running")
    return wait(`The server ${server.name} is in its restricted hours.`);
  return game.level === null
    ? wait("It waits for earlier games, which decide its difficulty.")
    : null;
}
