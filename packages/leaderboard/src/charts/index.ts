/**
 * The charts of the site and the web app. They fill their container's width at any size, draw in
 * the text's colour, and take their accent from `--lgb-accent`; they need no stylesheet.
 */
export { CostChart } from "./CostChart.js";
export { IntervalBar, type IntervalBarProps } from "./IntervalBar.js";
export { RankingChart } from "./RankingChart.js";
