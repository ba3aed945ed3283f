/** What the checks find in one game: counts, and the worst mistake of each kind. */

import { turnNumber } from "@lgeneral-bench/env/internal";
import type { MistakeCount, SkillExample, SkillName } from "@lgeneral-bench/scorer/internal";
import type { Check, Opportunity } from "./checks/check.js";
import { CHECKS } from "./checks/index.js";
import { wrongHex } from "./checks/movement.js";
import type { GameOrders } from "./read.js";
import { SideStory } from "./turns.js";

export interface CheckFinding extends MistakeCount {
  worst: { example: SkillExample; size: number } | undefined;
}

export interface Findings {
  checks: Map<Check, CheckFinding>;
  skills: Map<SkillName, MistakeCount>;
}

function countOf(found: readonly Opportunity[]): MistakeCount {
  const subjects = (some: readonly Opportunity[]): number =>
    new Set(some.map(({ subject }) => subject)).size;
  return {
    opportunities: subjects(found),
    mistakes: subjects(found.filter(({ mistake }) => mistake)),
  };
}

function worstOf({ game }: GameOrders, found: readonly Opportunity[]): CheckFinding["worst"] {
  let worst: CheckFinding["worst"];
  for (const { view, mistake } of found) {
    if (!view || !mistake || (worst && worst.size >= mistake.size)) continue;
    const { text, size } = mistake;
    const { step } = view;
    const replay = `#${new URLSearchParams({ step: String(step), view: game.side })}`;
    worst = { size, example: { game: game.id, turn: turnNumber(view), step, replay, text } };
  }
  return worst;
}

export function findingsOf(orders: GameOrders): Findings {
  const story = new SideStory(orders);
  // An operation is a puzzle, in which waiting and running dry can be the winning line.
  const applying = orders.scenario.operation ? [wrongHex] : CHECKS;
  const checks = new Map<Check, CheckFinding>();
  const bySkill = new Map<SkillName, Opportunity[]>();
  for (const check of applying) {
    const found = [...check.find(story)];
    checks.set(check, { ...countOf(found), worst: worstOf(orders, found) });
    bySkill.set(check.skill, [...(bySkill.get(check.skill) ?? []), ...found]);
  }
  return { checks, skills: new Map([...bySkill].map(([skill, found]) => [skill, countOf(found)])) };
}
