/** The variants of a suite: from flags, and with each briefing's file put into the suite. */
import { realpathSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { usageError } from "@lgeneral-bench/core";
import { readVariant } from "@lgeneral-bench/env/internal";
import type { Suite, SuiteModel, SuiteVariant } from "./schema.js";

/** Reads `--variant KEY=VALUE`. A switch that is set to `on` is kept, as it may undo a suite's. */
export function variantFromFlags(flags: readonly string[]): SuiteVariant {
  const variant: Record<string, unknown> = {};
  for (const flag of flags) {
    const [name = "", value] = flag.split(/=(.*)/s);
    const key = name.trim().toLowerCase();
    if (value === undefined || Object.hasOwn(variant, key)) {
      const fault =
        value === undefined ? "is not KEY=VALUE, such as odds=off" : `sets ${key} again`;
      throw usageError("bad_variant", `--variant ${JSON.stringify(flag)} ${fault}.`);
    }
    const read: Record<string, unknown> = { ...readVariant({ [key]: value }) };
    variant[key] = read[key] ?? (key === "history" ? 0 : "on");
  }
  return variant;
}

/**
 * A briefing is sent to a model and kept in transcripts, and a stranger's suite must be safe to run.
 * So it is a .md or .txt file, and a suite's file may name only one under its own `folder`.
 */
function readBriefing(name: string, folder: string | undefined): SuiteVariant["briefing"] {
  const path = resolve(folder ?? ".", name.replaceAll("\\", "/"));
  const refuse = (): never => {
    const where = folder === undefined ? "" : " in the suite's folder, or below it";
    const message = `The briefing ${name} must be a .md or .txt file${where}. Move it, or give its text as {"text": "..."}.`;
    throw usageError("bad_variant", message);
  };
  const check = (file: string, base?: string): void => {
    const way = base === undefined ? "" : relative(base, file);
    if (!/\.(md|txt)$/i.test(file) || isAbsolute(way) || way.split(sep)[0] === "..") refuse();
  };
  check(path, folder);
  const briefing = readVariant({ briefing: path })?.briefing;
  check(realpathSync(path), folder && realpathSync(folder));
  return briefing;
}

/** Puts the text of each briefing in the place of its file, so that a run keeps what it began with. */
export function pinBriefings(suite: Suite, folder?: string): Suite {
  const pin = <T extends Suite | SuiteModel>(owner: T): T => {
    const briefing = owner.variant?.briefing;
    if (typeof briefing !== "string") return owner;
    return { ...owner, variant: { ...owner.variant, briefing: readBriefing(briefing, folder) } };
  };
  const scenarios = suite.scenarios.map((item) =>
    typeof item.opponent === "object" ? { ...item, opponent: pin(item.opponent) } : item,
  );
  return { ...pin(suite), models: suite.models.map(pin), scenarios };
}
