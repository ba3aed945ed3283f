/** The commands that make sense for a run in its present state. */

import type { ControlCommand } from "@lgeneral-bench/runner/internal/folder";
import { Ban, Pause, Play, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RunHead } from "../../contract.js";
import { Button } from "../ui/buttons.js";
import { NumberField } from "../ui/fields.js";

export type Control = (command: ControlCommand, target: string, budget?: number | null) => void;

export function RunControls({ run, control }: { run: RunHead; control: Control }): ReactNode {
  const [budget, setBudget] = useState<number>();
  const { id, state, counts } = run;
  if (state === "done") return null;
  const cancelling = "Cancel this run? Its scored games stay, and the others stay owed.";
  return (
    <div className="actions">
      {state !== "running" && run.budget !== null && (
        <>
          <NumberField label="New budget, $" step="any" value={budget} onChange={setBudget} />
          <Button
            confirm="Resume this run with no limit on what it spends?"
            onClick={() => control("resume", id, null)}
          >
            Lift the budget
          </Button>
        </>
      )}
      {counts.failed + counts.skipped > 0 && (
        <Button icon={RotateCcw} onClick={() => control("retry", id)}>
          Retry unscored
        </Button>
      )}
      {state === "running" ? (
        <Button icon={Pause} onClick={() => control("pause", id)}>
          Pause run
        </Button>
      ) : (
        <Button icon={Play} primary onClick={() => control("resume", id, budget)}>
          Resume run
        </Button>
      )}
      {state !== "cancelled" && (
        <Button icon={Ban} confirm={cancelling} onClick={() => control("cancel", id)}>
          Cancel run
        </Button>
      )}
    </div>
  );
}
