/** All that made a game what it is, from which a new engine can make it again. */
import { replyBody } from "@lgeneral-bench/client/internal";
import { NO_VALUE, type Pipe, type PipeRequest } from "./pipe.js";

/** The last request that changed the game, and those before it. Copies share their past. */
export interface History extends PipeRequest {
  before: History | undefined;
}

export interface Origin {
  /** As JSON. */
  scenario: string;
  /** The seed and the controls, as JSON. */
  choices: string;
}

export function command(
  verb: string,
  body: object | string = "{}",
  viewer = NO_VALUE,
): PipeRequest {
  return {
    viewer,
    verb,
    target: "-",
    body: typeof body === "string" ? body : JSON.stringify(body),
  };
}

/** A game with no order played yet. The scenario's JSON is swapped for the one that is shared. */
export async function begin(pipe: Pipe, game: number, origin: Origin): Promise<void> {
  const { json, slot, reply } = pipe.load(origin.scenario);
  origin.scenario = json;
  const started = pipe.send(game, { ...command("start", origin.choices), target: slot });
  for (const each of await Promise.all([reply, started])) replyBody(each);
}

export function closeGame(pipe: Pipe, game: number): Promise<unknown> {
  const closed = pipe.send(game, command("close"));
  pipe.giveBack(game);
  // An engine that has ended has closed all its games.
  return closed.catch(() => {});
}

/** Plays a history on a game that has just begun. A copy takes the place of its original. */
export async function playHistory(
  pipe: Pipe,
  place: { game: number },
  history: History | undefined,
): Promise<void> {
  const requests: PipeRequest[] = [];
  for (let last = history; last; last = last.before) requests.push(last);
  for (const request of requests.reverse()) {
    const from = place.game;
    if (request.verb === "copy") place.game = pipe.takeGame();
    const target = request.verb === "copy" ? place.game : request.target;
    const reply = await pipe.send(from, { ...request, target });
    if (from !== place.game) void closeGame(pipe, from);
    if (reply.status !== 200) replyBody(reply);
  }
}
