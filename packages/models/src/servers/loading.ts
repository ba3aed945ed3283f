/** Loading a model before its games, so that loading is never its time, and unloading it after. */
import { usageError } from "@lgeneral-bench/core";
import { nearestSentence } from "@lgeneral-bench/scenarios/internal";
import { FaultError, modelFault } from "../fault.js";
import { loadInLmStudio, unloadFromLmStudio } from "./lmstudio.js";
import { loadInOllama, unloadFromOllama } from "./ollama.js";
import { endpointOf, modelSettings } from "./resolve.js";
import type { LoadProfile, Server } from "./server.js";

/** Such a server should finish one model's games before it is given the next model. */
export function loadsModels(server: Server): boolean {
  return server.kind === "lmstudio" || server.kind === "ollama";
}

export function findProfile(server: Server, name: string): LoadProfile {
  const profiles = Object.entries(server.profiles);
  const found = profiles.find(([known]) => known.toLowerCase() === name.trim().toLowerCase());
  if (found) return found[1];
  const nearest = nearestSentence(name, Object.keys(server.profiles));
  const hint = nearest || "It has none.";
  const message = `The server ${server.name} has no load profile ${JSON.stringify(name)}. ${hint}`;
  throw usageError("unknown_profile", message);
}

/** The entry would be recorded with a context that the model never had. */
export function requireContext(id: string, wanted?: number, actual?: number): void {
  if (!wanted || !actual || actual >= wanted) return;
  const message = `The server gives ${id} a context length of ${actual} tokens, not ${wanted}.`;
  throw new FaultError(modelFault("context_too_small", message));
}

/**
 * Loads the model and checks what was really loaded. Without a context length in the profile, that
 * of the catalogue is asked for. Throws a `FaultError`.
 */
export async function loadModel(
  server: Server,
  id: string,
  profile: LoadProfile = {},
  { signal }: { signal?: AbortSignal } = {},
): Promise<{ context_length?: number }> {
  const endpoint = endpointOf(server);
  const { context_length } = modelSettings(server, id, profile);
  if (endpoint?.kind === "lmstudio") {
    const wanted = { ...profile, context_length };
    return { context_length: await loadInLmStudio(endpoint, id, wanted, signal) };
  }
  if (endpoint?.kind !== "ollama") return {};
  const loaded = await loadInOllama(endpoint, id, signal);
  requireContext(id, context_length, loaded);
  return { context_length: loaded };
}

/** Unloads those of `ids` that are loaded, and leaves the user's other models alone. */
export async function unloadModels(server: Server, ids: readonly string[]): Promise<void> {
  const endpoint = endpointOf(server);
  if (endpoint?.kind === "lmstudio") await unloadFromLmStudio(endpoint, ids);
  if (endpoint?.kind === "ollama") await unloadFromOllama(endpoint, ids);
}
