/** The built-in players, by the names that a suite gives them. */
import type { Choices } from "../../contract.js";
import { useApi } from "../api.js";

export function useBots(): string[] {
  return useApi<Choices>("/choices").data?.models.filter((name) => name.startsWith("bot/")) ?? [];
}
