/** The columns that only the site has: links and drawn intervals. */
import type { Estimate, NamedEntry } from "@lgeneral-bench/scorer";
import type { ReactNode } from "react";
import { IntervalBar } from "../charts/index.js";
import { NAME } from "../columns.js";
import { isReference, type TableColumn } from "../table.js";
import { modelPath } from "./paths.js";

export function styled<Row>(
  className: TableColumn<Row>["className"],
  ...columns: TableColumn<Row>[]
): TableColumn<Row>[] {
  return columns.map((column) => ({ ...column, className }));
}

/** Links each entry that has a page, from the front page. */
export function linkedName<Row extends NamedEntry>(
  hasPage: (row: Row) => boolean,
  tag: (row: Row) => ReactNode = () => null,
): TableColumn<Row> {
  const text = (row: Row): ReactNode => (
    <>
      {hasPage(row) ? <a href={modelPath(row)}>{row.name}</a> : row.name} {tag(row)}
    </>
  );
  return { ...NAME, text, className: "name" };
}

export function drawn<Row extends object>(
  title: string,
  estimateOf: (row: Row) => Estimate | null,
): TableColumn<Row> {
  return {
    title,
    help: "The dot is the mean and the bar its 95% interval, on a scale from 0 to 1.",
    align: "left",
    className: "plot",
    text: (row) => <IntervalBar estimate={estimateOf(row)} muted={isReference(row)} />,
  };
}
