/** Writes the static site. Every link is relative, so it works from any sub-path, and from disk. */
import { existsSync } from "node:fs";
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { viewerFiles } from "@lgeneral-bench/board/node";
import {
  entryRows,
  type GameResult,
  gameRows,
  ScorerError,
  trackRows,
} from "@lgeneral-bench/scorer";
import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { formatCsv } from "../csv.js";
import type { Publication } from "../publication.js";
import { formatMarkdown } from "../report.js";
import { isConcealed } from "../wording.js";
import { Badge } from "./Badge.js";
import { GamePage } from "./GamePage.js";
import { HomePage } from "./HomePage.js";
import { ModelPage } from "./ModelPage.js";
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

type Write = (path: string, text: string) => Promise<void>;

/** Gives the path of a game's record. */
export type RecordFinder = (game: GameResult) => string;

async function clearSite(folder: string): Promise<void> {
  const taken = PARTS.find((part) => existsSync(join(folder, part)));
  if (taken && !existsSync(join(folder, MARK))) {
    const message = `${folder} has a "${taken}" that is not part of a leaderboard. Choose another folder for the site.`;
    throw new ScorerError("folder_in_use", message);
  }
  // The mark stays throughout, so that a site which was cut off half way is still known as one.
  for (const part of PARTS.filter((name) => name !== dirname(MARK))) {
    await rm(join(folder, part), { recursive: true, force: true });
  }
}

function html(page: ReactElement): string {
  return `<!doctype html>${renderToStaticMarkup(page)}\n`;
}

async function writeGames(
  write: Write,
  title: string,
  profile: Profile,
  findRecord: RecordFinder,
  report: SiteReport,
): Promise<Set<GameResult>> {
  const replayed = new Set<GameResult>();
  for (const game of profile.games) {
    const replay = await readReplay(game, findRecord);
    if ("withheld" in replay) {
      report.withheld.set(replay.withheld, (report.withheld.get(replay.withheld) ?? 0) + 1);
      continue;
    }
    await write(recordPath(game), replay.record);
    await write(
      gamePath(game),
      html(GamePage({ title, entrant: profile.entrant, game, ...replay })),
    );
    replayed.add(game);
    report.replays++;
  }
  return replayed;
}

async function writeDownloads(write: Write, publication: Publication): Promise<void> {
  const { board, prices } = publication;
  const open = publication.results.filter(({ seed }) => !isConcealed(seed));
  await write("data/board.json", `${JSON.stringify(board)}\n`);
  await write("data/results.jsonl", open.map((game) => `${JSON.stringify(game)}\n`).join(""));
  await write("data/entries.csv", formatCsv(entryRows(board)));
  await write("data/tracks.csv", formatCsv(trackRows(board)));
  await write("data/games.csv", formatCsv(gameRows(open, prices)));
  await write("data/LEADERBOARD.md", formatMarkdown(board, publication));
}

/** Replaces the site in `folder`. A folder that holds another site is refused. */
export async function writeSite(
  folder: string,
  publication: Publication,
  findRecord: RecordFinder,
): Promise<SiteReport> {
  const write: Write = async (path, text) => {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  };
  await clearSite(folder);
  await write(MARK, STYLE);
  await write("assets/icon.svg", ICON);
  await copyFile(viewerFiles().script, join(folder, "assets", "viewer.js"));
  await copyFile(viewerFiles().style, join(folder, "assets", "viewer.css"));

  const report: SiteReport = { replays: 0, withheld: new Map() };
  const profiles = profilesOf(publication);
  for (const profile of profiles) {
    const replayed = await writeGames(write, publication.title, profile, findRecord, report);
    await write(modelPath(profile.entrant), html(ModelPage({ publication, profile, replayed })));
    await write(badgePath(profile.entrant), renderToStaticMarkup(Badge({ profile })));
  }
  await writeDownloads(write, publication);
  await write("index.html", html(HomePage({ publication, profiles })));
  return report;
}
