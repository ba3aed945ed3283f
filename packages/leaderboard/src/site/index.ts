/** Writes the static site. Every link is relative, so it works from any sub-path, and from disk. */

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { viewerFiles } from "@lgeneral-bench/board/node";
import type { Mistake } from "@lgeneral-bench/client";
import { usageError } from "@lgeneral-bench/core";
import { entryRows, type GameResult, gameRows, trackRows } from "@lgeneral-bench/scorer";
import type { SkillProfile } from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { formatCsv } from "../csv.js";
import { type Publication, withIds } from "../publication.js";
import { formatMarkdown } from "../report.js";
import { isConcealed } from "../wording.js";
import { ScoreBadge } from "./Badge.js";
import { SiteGamePage } from "./GamePage.js";
import { SiteHomePage } from "./HomePage.js";
import { SiteModelPage } from "./ModelPage.js";
import { badgePath, gamePath, modelPath, recordPath } from "./paths.js";
import { type Profile, profilesOf } from "./profiles.js";
import { readReplay } from "./replay.js";
import { ICON, STYLE } from "./style.js";

/** All that a site consists of. Anything else in its folder, such as CNAME, is left alone. */
const PARTS = ["index.html", "assets", "badges", "data", "games", "models"];
const MARK = join("assets", "lgeneral-bench.css");

export interface SiteReport {
  replays: number;
  /** How many games have no replay, by reason. */
  withheld: Map<string, number>;
}

type Write = (path: string, content: string | Buffer) => void;

/** Gives the path of a game's record. */
export type RecordFinder = (game: GameResult) => string;

/** Where each lost operation was lost, by the path of its record. */
export type Mistakes = ReadonlyMap<string, Mistake>;

/** Writing a site deletes its `games` and `data`, which must never be the games themselves. */
function refuseOverResults(folder: string, record: string | undefined): void {
  const [part = ""] = record ? relative(folder, record).split(sep) : [];
  if (!existsSync(join(folder, "results.jsonl")) && !PARTS.includes(part)) return;
  const message = `A site in ${folder} would replace the results there. Choose another folder for it.`;
  throw usageError("folder_in_use", message);
}

function clearSite(folder: string): void {
  const taken = PARTS.find((part) => existsSync(join(folder, part)));
  if (taken && !existsSync(join(folder, MARK))) {
    const message = `${folder} has a "${taken}" that is not part of a leaderboard. Choose another folder for the site.`;
    throw usageError("folder_in_use", message);
  }
  // The mark stays throughout, so that a site which was cut off half way is still known as one.
  for (const part of PARTS.filter((name) => name !== dirname(MARK))) {
    rmSync(join(folder, part), { recursive: true, force: true });
  }
}

function html(page: ReactElement): string {
  return `<!doctype html>${renderToStaticMarkup(page)}\n`;
}

function writeGames(
  write: Write,
  title: string,
  profile: Profile,
  findRecord: RecordFinder,
  mistakes: Mistakes,
  report: SiteReport,
): Set<GameResult> {
  const replayed = new Set<GameResult>();
  for (const game of profile.games) {
    const replay = readReplay(game, findRecord);
    if ("withheld" in replay) {
      report.withheld.set(replay.withheld, (report.withheld.get(replay.withheld) ?? 0) + 1);
      continue;
    }
    write(recordPath(game), replay.record);
    const mistake = mistakes.get(findRecord(game));
    write(
      gamePath(game),
      html(SiteGamePage({ title, named: profile.named, game, mistake, ...replay })),
    );
    replayed.add(game);
    report.replays++;
  }
  return replayed;
}

function writeDownloads(write: Write, publication: Publication): void {
  const { board, prices } = publication;
  const open = publication.results.filter(({ seed }) => !isConcealed(seed));
  write("data/board.json", `${JSON.stringify(board)}\n`);
  write("data/results.jsonl", open.map((game) => `${JSON.stringify(game)}\n`).join(""));
  write("data/entries.csv", formatCsv(entryRows(board)));
  write("data/tracks.csv", formatCsv(trackRows(board)));
  write("data/games.csv", formatCsv(gameRows(open, prices)));
  write("data/LEADERBOARD.md", formatMarkdown(board, publication));
}

/** Replaces the site in `folder`. A folder that holds another site is refused. `skills` are those of `storedGames`. */
export function writeSite(
  folder: string,
  publication: Publication,
  findRecord: RecordFinder,
  skills: readonly SkillProfile[] = [],
  mistakes: Mistakes = new Map(),
): SiteReport {
  const write: Write = (path, content) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  const [game] = publication.results;
  refuseOverResults(folder, game && findRecord({ ...game, id: "any", record: undefined }));
  clearSite(folder);
  write(MARK, STYLE);
  write("assets/icon.svg", ICON);
  for (const path of Object.values(viewerFiles()))
    write(join("assets", basename(path)), readFileSync(path));

  const report: SiteReport = { replays: 0, withheld: new Map() };
  const findStored: RecordFinder = (each) => findRecord(withIds(each, publication.storedIds));
  const profiles = profilesOf(publication);
  for (const profile of profiles) {
    const replayed = writeGames(write, publication.title, profile, findStored, mistakes, report);
    write(
      modelPath(profile.named),
      html(SiteModelPage({ publication, profile, replayed, skills })),
    );
    write(badgePath(profile.named), renderToStaticMarkup(ScoreBadge({ profile })));
  }
  writeDownloads(write, publication);
  write("index.html", html(SiteHomePage({ publication, profiles })));
  return report;
}
