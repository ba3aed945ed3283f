/** The editor's board and its panels. */
import { Board, type Position } from "@lgeneral-bench/board";
import type { Hex, Scenario } from "@lgeneral-bench/scenarios";
import { FlipHorizontal2, Hand, Redo2, Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useMemo, useRef, useState } from "react";
import { Button, Tabs } from "../ui/buttons.js";
import { useShortcuts } from "../ui/useShortcuts.js";
import { BalancePanel } from "./BalancePanel.js";
import { BrushPanel } from "./BrushPanel.js";
import { type Brush, flies, makeSymmetric, mirrorHex, mirrorObstacle, paint } from "./edits.js";
import { FilePanel } from "./FilePanel.js";
import { RulesPanel } from "./RulesPanel.js";
import type { Draft, Edit } from "./useDraft.js";
import { VictoryPanel } from "./VictoryPanel.js";

const TABS = ["Map", "Rules", "Victory", "Balance", "File"] as const;

function startingPosition(scenario: Scenario): Position {
  const sideOf = (nation: string): string | null =>
    scenario.sides.find(({ nations }) => nations.includes(nation))?.id ?? null;
  return {
    flags: scenario.flags.map((flag) => ({ ...flag, owner: sideOf(flag.nation) })),
    units: scenario.units.flatMap(({ at, nation, level, ...unit }) =>
      at
        ? {
            ...unit,
            at,
            side: sideOf(nation) ?? "",
            layer: flies(scenario, unit.type) ? "air" : "ground",
            experience: 100 * level,
          }
        : [],
    ),
  };
}

export function Editor({
  draft,
  scenario,
  opener,
}: {
  draft: Draft;
  scenario: Scenario;
  opener: ReactNode;
}): ReactElement {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Map");
  const [chosen, setChosen] = useState<{ brush: Brush; tables: unknown }>();
  const [mirror, setMirror] = useState(false);
  const [panChosen, setPanChosen] = useState(false);
  // The other tabs do not show the brush.
  const panning = panChosen || tab !== "Map";
  const lastPainted = useRef("");
  const position = useMemo(() => startingPosition(scenario), [scenario]);
  const { undo, redo } = draft;
  useShortcuts({ "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo });

  // Another scenario has other ids, so its brush starts afresh and its mirror is off.
  if (chosen?.tables !== scenario.unit_types) {
    setChosen({
      brush: { kind: "terrain", terrain: scenario.terrain[0]?.id ?? "" },
      tables: scenario.unit_types,
    });
    setMirror(false);
  }
  const brush = chosen?.brush ?? { kind: "erase" };
  const obstacle = mirrorObstacle(scenario);
  const mirroring = mirror && !obstacle;

  function paintAt(hex: Hex, first: boolean): void {
    if (!first && lastPainted.current === String(hex)) return;
    lastPainted.current = String(hex);
    draft.edit((next) => {
      paint(next, hex, brush);
      if (mirroring) mirrorHex(next, hex);
    }, !first);
  }
  const editMap: Edit = (change) =>
    draft.edit((next) => {
      change(next);
      if (mirroring && !mirrorObstacle(next)) makeSymmetric(next);
    });
  function toggleMirror(): void {
    if (!mirroring) draft.edit(makeSymmetric);
    setMirror(!mirroring);
  }

  return (
    <div className="lgb-replay">
      <div className="lgb-stage">
        <div className="lgb-scoreboard">
          <div className="lgb-fact">
            <b>{scenario.name}</b>
            <span>{`${scenario.map.width}×${scenario.map.height} · ${scenario.turns} turns · ${scenario.units.length} units`}</span>
          </div>
          <div className="actions">
            <Button icon={Undo2} label="Undo" disabled={!undo} onClick={() => undo?.()} />
            <Button icon={Redo2} label="Redo" disabled={!redo} onClick={() => redo?.()} />
            <Button
              icon={Hand}
              pressed={panning}
              disabled={tab !== "Map"}
              onClick={() => setPanChosen(!panning)}
            >
              Pan
            </Button>
            <Button
              icon={FlipHorizontal2}
              pressed={mirroring}
              disabled={obstacle !== undefined}
              onClick={toggleMirror}
            >
              Mirror
            </Button>
          </div>
        </div>
        <Board
          scenario={scenario}
          position={position}
          onPick={panning ? undefined : (hex) => paintAt(hex, true)}
          onPaint={panning ? undefined : paintAt}
        />
        <small className="turn-bar">
          {mirroring
            ? "Each change is also made for the other side, half a turn round the centre."
            : (obstacle ?? "Mirror copies the left half onto the right, and keeps them alike.")}
        </small>
      </div>
      <aside className="lgb-panel">
        <Tabs tabs={TABS} value={tab} onChange={setTab} />
        <div className="panel-body">
          {tab === "Map" && (
            <BrushPanel
              scenario={scenario}
              edit={editMap}
              brush={brush}
              onBrush={(next) => setChosen({ brush: next, tables: scenario.unit_types })}
            />
          )}
          {tab === "Rules" && <RulesPanel scenario={scenario} edit={draft.edit} />}
          {tab === "Victory" && <VictoryPanel scenario={scenario} edit={draft.edit} />}
          {tab === "Balance" && <BalancePanel scenario={scenario} />}
          {tab === "File" && <FilePanel scenario={scenario}>{opener}</FilePanel>}
        </div>
      </aside>
    </div>
  );
}
