/** A button that draws a list of orders on the position that a side saw. */
import type { ReplayView } from "@lgeneral-bench/board";
import type { Order } from "@lgeneral-bench/client";
import type { ReactElement } from "react";
import { Button } from "../ui/buttons.js";

interface PlanButtonProps {
  view: ReplayView;
  step: number;
  side: string;
  orders: readonly Order[];
  children: string;
}

export function PlanButton({ view, step, side, orders, children }: PlanButtonProps): ReactElement {
  return (
    <Button
      pressed={orders === view.plan}
      onClick={() => view.showPlan({ step, viewer: side }, orders)}
    >
      {children}
    </Button>
  );
}
