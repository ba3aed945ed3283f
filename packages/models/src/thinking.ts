/** Which thinking levels reach a model. One that changes nothing is refused, as the entry would claim it. */
import type { ThinkingLevel } from "./spec.js";

/** What the model would be sent at each of its levels, as text, and with no word of thinking. */
export interface Renderings {
  levels: Map<ThinkingLevel, string>;
  unset?: string;
}

/** Of levels that are sent alike, the one that is named in what is sent, or else the usual highest. */
export function distinctLevels({ levels, unset }: Renderings): ThinkingLevel[] {
  const all = [...levels.keys()];
  return all.filter((level) => {
    const sent = levels.get(level) ?? "";
    const alike = all.filter((other) => levels.get(other) === sent);
    if (sent === unset) return false;
    const named = alike.find((other) => other === "off" || new RegExp(`\\b${other}\\b`).test(sent));
    return level === (named ?? alike.find((other) => other === "high") ?? alike.at(-1));
  });
}

export function unheededLevel(
  model: string,
  level: ThinkingLevel,
  heeded: ThinkingLevel[],
): string {
  const others =
    heeded.length > 0 ? `It has ${heeded.join(", ")}.` : "It has none that can be set.";
  return `${model} has no thinking level ${level} that would change what it is sent. ${others}`;
}
