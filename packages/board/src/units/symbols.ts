/** The silhouettes on counters. Each faces right, within x -20 to 20 and y -14 to 13. */
import { circle } from "../layout.js";

export interface Silhouette {
  /** Filled, with holes where shapes overlap. */
  solid: string;
  /** Drawn with a broad pen. */
  bold?: string;
  /** Drawn with a fine pen. */
  fine?: string;
}

const dots = (y: number, radius: number, ...xs: number[]): string =>
  xs.map((x) => circle([x, y], radius)).join("");
const wheels = (y: number, radius: number, ...xs: number[]): string =>
  dots(y, radius, ...xs) + dots(y, radius / 2.5, ...xs);
const TRACKS = `M-14 3h27a4.5 4.5 0 0 1 0 9h-27a4.5 4.5 0 0 1 0-9Z${dots(7.5, 2.2, -13.5, -7, -0.5, 6, 12.5)}`;
const HULL = "M-19 3h39l-5 7h-31Z";

export const SILHOUETTES = {
  infantry: {
    solid:
      "M-3.5-10.5a4 4 0 0 1 8 0l1.5 1h-2a3.4 3.4 0 0 1-6.8 0h-1.7ZM-4-5.5h6.5l-2 9.5h-6.5ZM-8.5-5.5h3.7l-1.4 6h-3.7Z",
    bold: "M-2 3l5 3.5-.5 5.5h2M-4 3l-2.5 5-5 3.5M0-4l2.5 4 5.5-2.5",
    fine: "M-3 2l20-9",
  },
  cavalry: {
    solid: `M-12 0q0-3 4-3h11l6-6.5 1-2.5 2 2 5.5 5.5-2 2-4-2-3 7q-1 3-4 3h-12q-4.5 0-4.5-5.5Z${dots(-12, 2.3, -1)}`,
    bold: "M-1.5-8.5l-.8 6",
    fine: "M6 4l6 2-1 4.5M4 5l1 7.5M-9 4l-4 4-3 4M-7 4l1 4-2 4.5M-12-1q-5-1-6 5M-1-7l8 1",
  },
  engineer: {
    solid: "M-19-2h38v12h-4a6.5 8 0 0 0-13 0h-4a6.5 8 0 0 0-13 0h-4Z",
    fine: "M-18-8h36M-16-8v6M-8-8v6M0-8v6M8-8v6M16-8v6",
  },
  tank: {
    solid: `${TRACKS}M-17 2l2-4.5h26l6 4.5ZM-9-3.5l2-6h3v-1.5h4v1.5h4l3 6Z`,
    fine: "M4-6.5h15.5",
  },
  armouredCar: {
    solid: `M-17 4l1-7h22l3 2.5h7l2 4.5h-2a6.5 6.5 0 0 0-12 1h-7.5a6.5 6.5 0 0 0-12-1ZM-8-4l2-6h8l2 6Z${wheels(7.5, 4.7, -9.5, 10)}`,
    fine: "M2-7h10M-13-3l-2-10",
  },
  artillery: {
    solid: `${wheels(5.5, 7, 0)}M-8-1l24-12.5 1.7 3.2L-5 3Z`,
    bold: "M-6 6l-12 5.5",
  },
  selfPropelled: {
    solid: `${TRACKS}M-17 2v-7l3-3h11l6 6.5h9l5 3.5Z`,
    bold: "M-3-4.5l18-8",
  },
  antiTank: {
    solid: `${wheels(7, 5, -2)}M-4-8h3l5 13h-2.5Z`,
    bold: "M-8-1.5h12M17-1.5h2",
    fine: "M0-1.5h19M-6 7l-13 4.5",
  },
  antiAir: {
    solid: "M-7 8l2-9h8l3 9Z",
    bold: "M-14 11h27",
    fine: "M-5 1l13-15M0 3l13-15M-7 2l-4-3",
  },
  fort: { solid: "M-16 12v-20h6v4h4v-4h4v-3h4v3h4v4h4v-4h6v20h-12v-6a4 4 0 0 0-8 0v6Z" },
  truck: {
    solid: `M-18 4v-11q0-2 2-2h18v13ZM3.5 4v-11h7l3 5.5 5 1v4.5ZM6-5v3.5h5l-2-3.5Z${wheels(8.5, 3.8, -10, 11)}`,
  },
  fighter: {
    solid:
      "M17 0q0-2.3-5-2.3h-3l-2-10q-2.5-2.5-5 0l-1.5 10-10.5 1-2-5h-3v12.6h3l2-5 10.5 1 1.5 10q2.5 2.5 5 0l2-10h3q5 0 5-2.3Z",
    fine: "M17-4v8",
  },
  bomber: {
    solid:
      "M19 0q0-2.7-6-2.7h-5l-.5-2.3h4v-3.5h-4.5l-1.5-6.5h-4l-3 12.3-11.5 1-1.5-5.3h-3.5v14h3.5l1.5-5.3 11.5 1 3 12.3h4l1.5-6.5h4.5v-3.5h-4l.5-2.3h5q6 0 6-2.7Z",
  },
  warship: {
    solid: `${HULL}M-7 2v-4h2v-5h3.5v5h2v-7h4.5v6h2v5ZM-15 2v-3h6v3ZM8 2v-3h6v3Z`,
    fine: "M3-9v-5M13 0l6-2M-14 0l-5-2",
  },
  destroyer: { solid: `${HULL}M-9 2l-1-7h3l1 7ZM-3 2l-1-7h3l1 7ZM3 2v-6h5l2 6Z`, fine: "M5-4v-6" },
  submarine: {
    solid: "M-19 5q5-4 14-4l1-6h7l1 6q15 0 16 4-1 4-16 4h-9q-9 0-14-4Z",
    fine: "M0-5v-6h3M-18 1v8",
  },
  carrier: {
    solid: "M-20 0h40v2.5h-3l-3 7.5h-28l-3-7.5h-3ZM2-1v-7h5l1 7Z",
    fine: "M4-8v-4M-14-3.5h8",
  },
  freighter: {
    solid: `${HULL}M-15 2v-6h3v-4h3v4h3v6ZM-3 2v-4h7v4ZM6 2v-4h7v4Z`,
    fine: "M5-2v-9l7 5",
  },
} satisfies Record<string, Silhouette>;

export type SymbolName = keyof typeof SILHOUETTES;
