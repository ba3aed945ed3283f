/** The bridge's operations on episodes. Python numbers them, and each number holds one at a time. */
import type { State } from "@lgeneral-bench/client";
import { CodedError } from "@lgeneral-bench/core";
import { type Games, openGames } from "@lgeneral-bench/env";
import { Episode, type EpisodeOptions, type EpisodeStep } from "./episode.js";

const MAX_GAMES = 30_000;

const episodes = new Map<number, Episode>();
/** By data folder. For more cores, Python starts more bridges. */
const pools = new Map<string | undefined, Promise<Games>>();

type Options = EpisodeOptions & { data?: string };

function gamesOf(data: string | undefined): Promise<Games> {
  const games = pools.get(data) ?? openGames({ engines: 1, maxGames: MAX_GAMES, data });
  pools.set(data, games);
  return games;
}

function episodeAt(id: number): Episode {
  const episode = episodes.get(id);
  if (episode) return episode;
  throw new CodedError("reset_needed", "This environment has no game. Call reset() first.");
}

function put(id: number, episode: Episode): Episode {
  void episodes.get(id)?.game.close();
  episodes.set(id, episode);
  return episode;
}

export async function reset(id: number, options: Options, seed: number): Promise<EpisodeStep> {
  return put(id, await Episode.start(await gamesOf(options.data), options, seed)).first();
}

export function step(id: number, action: unknown): Promise<EpisodeStep> {
  return episodeAt(id).step(action);
}

/** Steps the episodes from `first` on. One that is given a seed is reset in place of its step. */
export function batch(
  first: number,
  options: Options,
  actions: readonly unknown[],
  seeds: readonly (number | null)[],
): Promise<EpisodeStep[]> {
  return Promise.all(
    seeds.map(async (seed, index) =>
      seed === null ? step(first + index, actions[index]) : reset(first + index, options, seed),
    ),
  );
}

export function opening(id: number): string {
  return episodeAt(id).game.opening();
}

export function state(id: number): State {
  return episodeAt(id).game.state;
}

export async function clone(id: number, copy: number, seed: number | null): Promise<void> {
  put(copy, await episodeAt(id).clone(seed ?? undefined));
}

export function close(ids: readonly number[]): void {
  for (const id of ids) {
    void episodes.get(id)?.game.close();
    episodes.delete(id);
  }
}
