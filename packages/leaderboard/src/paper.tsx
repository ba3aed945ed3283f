/** What a paper needs of a board: its tables as LaTeX, its figures as SVG, and its method. */

import { splitDivisions, type TableRow } from "@lgeneral-bench/scorer";
import type { BoardDivision, Table } from "@lgeneral-bench/scorer/internal";
import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { CostChart, RankingChart } from "./charts/index.js";
import { COST, DNF, MEAN, NAME, TRACK_SCORES } from "./columns.js";
import { note, toMarkdown } from "./document.js";
import { formatLatex, latexText } from "./latex.js";
import { describeMethod } from "./method.js";
import type { Publication } from "./publication.js";
import { bestRows, progressColumn, shownTables, standingColumns } from "./ranking.js";
import { divisionTitle, groupRows, tableTitle } from "./wording.js";

/** At this many pixels, text of 12 comes out at about 8 points across a page's text width. */
const FIGURE_WIDTH = 640;

/** A chart as a file of its own. Programs that print SVG know neither a page's colours nor `var()`. */
function svgFile(chart: ReactElement): string | undefined {
  const markup = renderToStaticMarkup(chart);
  const height = /height="([\d.]+)"/.exec(markup)?.[1];
  if (!height) return undefined;
  const size = `width="${FIGURE_WIDTH}" viewBox="0 0 ${FIGURE_WIDTH} ${height}"`;
  const own = `xmlns="http://www.w3.org/2000/svg" ${size} color="#000" font-family="Helvetica, Arial, sans-serif"`;
  return `${markup.replace('width="100%"', own).replace(/"var\(--[\w-]+, (#\w+)\)"/g, '"$1"')}\n`;
}

function tableFiles(division: BoardDivision, table: Table, stem: string): [string, string][] {
  const groups = groupRows(table).filter(({ kind }) => kind !== "provisional");
  const where = `${divisionTitle(division)}. ${tableTitle(table, division)}.`;
  const standing = standingColumns(division, { kind: "ranked" });
  const kinds = {
    ranking: {
      caption: `${where} ${standing[0]?.title}: ${standing[0]?.help}`,
      columns: [NAME, ...standing, division.scale ? progressColumn(division) : MEAN, DNF, COST],
    },
    ...(!division.scale && {
      tracks: { caption: `${where} The score on each track.`, columns: [NAME, ...TRACK_SCORES] },
    }),
  };
  return Object.entries(groups[0] ? kinds : {}).map(([kind, parts]) => [
    `${stem}-${kind}.tex`,
    formatLatex<TableRow>({ ...parts, label: `tab:${stem}-${kind}`, groups }),
  ]);
}

/** Each file's text by its name. A protocol's later divisions have their id in the name. */
export function paperFiles({ board, results }: Publication): Map<string, string> {
  const divisions = splitDivisions(results);
  const files = new Map<string, string>();
  const named = new Set<string | null>();
  for (const shown of board.divisions) {
    const tables = shownTables(shown);
    const division = divisions.find(({ conditions }) => conditions.id === shown.id);
    if (!division || tables.length === 0) continue;
    const name = named.has(shown.protocol) ? `${shown.protocol}-${shown.id}` : `${shown.protocol}`;
    named.add(shown.protocol);
    const method = describeMethod(shown, division);
    const made = tables.flatMap((table): [string, string | undefined][] => {
      const stem = shown.scale ? name : `${name}-${table.name}`;
      const chart = <RankingChart division={shown} rows={table.rows} />;
      return [...tableFiles(shown, table, stem), [`${stem}-ranking.svg`, svgFile(chart)]];
    });
    made.push(
      [`${name}-cost.svg`, svgFile(<CostChart division={shown} rows={bestRows(tables)} />)],
      [`${name}-method.tex`, `${latexText(method)}\n`],
      [`${name}-method.md`, toMarkdown([note(method)])],
    );
    for (const [file, text] of made) if (text) files.set(file, text);
  }
  return files;
}
