/** An entry's badge. It holds none of the entry's own text. */

import type { TableRow } from "@lgeneral-bench/scorer";
import type { ReactElement } from "react";
import { formatNumber, formatScore } from "../numbers.js";
import type { Profile } from "./profiles.js";

const LABEL = "LGeneral-bench";
const LETTER_WIDTH = 6.4;
const PADDING = 6;

function Half({ x, text, fill }: { x: number; text: string; fill: string }): ReactElement {
  return (
    <>
      <rect x={x} width={widthOf(text)} height="20" fill={fill} />
      <text x={x + PADDING} y="14" fill="#fff" textLength={widthOf(text) - 2 * PADDING}>
        {text}
      </text>
    </>
  );
}

function widthOf(text: string): number {
  return Math.round(text.length * LETTER_WIDTH) + 2 * PADDING;
}

function describeScore({ level, size, overall, protocol, table }: TableRow): string {
  if (level ?? size) return `${level ? "level" : "size"} ${formatNumber(overall, 1)} ${protocol}`;
  return `${formatScore(overall)} ${protocol}/${table}`;
}

export function ScoreBadge({ profile: { headline } }: { profile: Profile }): ReactElement {
  const scored = headline && !headline.provisional;
  const unscored = headline ? "provisional" : "not ranked";
  const value = scored ? describeScore(headline) : unscored;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={widthOf(LABEL) + widthOf(value)}
      height="20"
      role="img"
      fontFamily="Verdana, DejaVu Sans, sans-serif"
      fontSize="11"
    >
      <title>{`${LABEL}: ${value}`}</title>
      <Half x={0} text={LABEL} fill="#3d454c" />
      <Half x={widthOf(LABEL)} text={value} fill={scored ? "#28598a" : "#6b747c"} />
    </svg>
  );
}
