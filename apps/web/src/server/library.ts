/**
 * The scenarios that a page may name: the bundled ones, the game data's and those that the editor
 * saved. A page never names a path, since a parser's complaint would quote any file to it.
 */

import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { folderPaths } from "@lgeneral-bench/runner/folder";
import { openScenario } from "@lgeneral-bench/runner/scenario";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { listScenarios } from "@lgeneral-bench/scenarios/node";
import writeFileAtomic from "write-file-atomic";
import type { ListedScenario } from "../contract.js";
import { WebError } from "./errors.js";

/** The saved scenarios' folder, as a suite in the same results folder names it. */
const SAVED = "../scenarios/";
/** Such as `Poland`, `kukgen/Ancona` or `fresh/L2/7`. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} _/-]{0,200}$/u;

export class ScenarioLibrary {
  readonly #folder: string;
  #installed: Promise<ListedScenario[]> | undefined;

  constructor(
    private readonly dir: string,
    private readonly data: string | undefined,
  ) {
    this.#folder = resolve(dir, "scenarios");
  }

  async list(): Promise<ListedScenario[]> {
    this.#installed ??= listScenarios({ data: this.data }).then(({ scenarios }) =>
      scenarios.map(({ name, sides, ...facts }) => ({
        name,
        ref: name,
        sides,
        summary: summary(facts),
      })),
    );
    const saved = await Promise.all(this.#savedFiles().map((file) => this.#describe(file)));
    return [...(await this.#installed), ...saved];
  }

  async load(ref: string, { toPlay = true } = {}): Promise<Scenario> {
    this.check(ref);
    const source = ref.startsWith(SAVED) ? join(this.#folder, ref.slice(SAVED.length)) : ref;
    return openScenario(source, { data: this.data, toPlay });
  }

  /** Lets through a saved scenario, and any name that could not be taken for a file. */
  check(ref: string): void {
    if (this.#savedFiles().some((file) => SAVED + file === ref)) return;
    const isFile = [ref, resolve(folderPaths(this.dir).suites, ref)].some((path) =>
      statSync(path, { throwIfNoEntry: false })?.isFile(),
    );
    if (NAME.test(ref) && !isFile) return;
    const remedy = "Choose one from the list, or open its file in the editor and save it.";
    throw new WebError(
      "unknown_scenario",
      `There is no scenario ${JSON.stringify(ref)} here. ${remedy}`,
      404,
    );
  }

  /** Saves under the scenario's name. */
  async save(scenario: Scenario, replace: boolean): Promise<{ path: string; ref: string }> {
    const file = `${scenario.name
      .normalize()
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")
      .slice(0, 60)}.json`;
    const path = join(this.#folder, file);
    if (!replace && existsSync(path)) throw new WebError("exists", `${path} already exists.`, 409);
    mkdirSync(this.#folder, { recursive: true });
    await writeFileAtomic(path, `${JSON.stringify(scenario, null, 2)}\n`);
    return { path, ref: SAVED + file };
  }

  #savedFiles(): string[] {
    return existsSync(this.#folder)
      ? readdirSync(this.#folder).filter((name) => /^[^.].*\.json$/.test(name))
      : [];
  }

  /** A broken file stays in the list, and says what is wrong when it is opened. */
  async #describe(file: string): Promise<ListedScenario> {
    const named = { name: file, ref: SAVED + file };
    const scenario = await openScenario(join(this.#folder, file), { toPlay: false }).catch(
      () => undefined,
    );
    if (!scenario) return { ...named, sides: [], summary: "cannot be read" };
    return {
      ...named,
      sides: scenario.sides.map(({ id }) => id),
      summary: summary({ ...scenario.map, turns: scenario.turns }),
    };
  }
}

function summary({
  width,
  height,
  turns,
}: {
  width: number;
  height: number;
  turns: number;
}): string {
  return `${width}×${height}, ${turns} turns`;
}
