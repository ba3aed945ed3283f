/** The editor's board and its panels. */
import { Board, type BoardPosition } from "@lgeneral-bench/board";
import { useKeys } from "@lgeneral-bench/board/internal";
import type { Hex, Scenario } from "@lgeneral-bench/scenarios";
import { FlipHorizontal2, Hand, Redo2, Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useMemo, useRef, useState } from "react";
import { Button, Tabs } from "../ui/buttons.js";
import { showFlaw, useInvalid } from "../ui/invalid.js";
import { Badge } from "../ui/states.js";
import { BalancePanel } from "./BalancePanel.js";
import { BrushPanel } from "./BrushPanel.js";
import {
  type Brush,
  flies,
  losses,
  makeSymmetric,
  mirrorHex,
  mirrorObstacle,
  paint,
  resize,
} from "./edits.js";
import { FilePanel } from "./FilePanel.js";
import { RulesPanel } from "./RulesPanel.js";
import type { ScenarioDraft } from "./useDraft.js";
import { VictoryPanel } from "./VictoryPanel.js";

const TABS = ["Map", "Rules", "Victory", "Balance", "File"] as const;

function startingPosition(scenario: Scenario): BoardPosition {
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
  opener,
}: {
  draft: ScenarioDraft;
  opener: ReactNode;
}): ReactElement {
  const { scenario, undo, redo } = draft;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Map");
  const [brush, setBrush] = useState<Brush>({
    kind: "terrain",
    terrain: scenario.terrain[0]?.id ?? "",
  });
  const [panChosen, setPanChosen] = useState(false);
  // The other tabs do not show the brush.
  const panning = panChosen || tab !== "Map";
  const invalid = useInvalid();
  const lastPainted = useRef("");
  const position = useMemo(() => startingPosition(scenario), [scenario]);
  useKeys({ "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo });

  const obstacle = mirrorObstacle(scenario);
  const mirroring = draft.mirror && !obstacle;

  function paintAt(hex: Hex, first: boolean): void {
    if (invalid || (!first && lastPainted.current === String(hex))) return;
    lastPainted.current = String(hex);
    const change = (next: Scenario): void => {
      paint(next, hex, brush);
      if (mirroring) mirrorHex(next, hex);
    };
    draft.edit(change, { continues: !first });
  }
  /** Changes the whole map, and asks first if anything on it would go. Returns whether it did. */
  function reshape(name: string, change: (next: Scenario) => void, mirror: boolean): boolean {
    const next = structuredClone(scenario);
    change(next);
    if (mirror && !mirrorObstacle(next)) makeSymmetric(next);
    const lost = new Intl.ListFormat("en").format(losses(scenario, next));
    if (lost && !confirm(`${name} removes ${lost}. Go on?`)) return false;
    const { map, units, flags, sides, nations } = next;
    draft.edit((old) => Object.assign(old, { map, units, flags, sides, nations }), { mirror });
    return true;
  }
  function toggleMirror(): void {
    if (mirroring) draft.edit(() => {}, { mirror: false });
    else reshape("Copying the left half onto the right", () => {}, true);
  }
  const hint = mirroring
    ? "Each change is also made for the other side, half a turn round the centre."
    : (obstacle ?? "Mirror copies the left half onto the right, and keeps them alike.");

  return (
    <div className="lgb-replay">
      <div className="lgb-stage">
        <div className="lgb-scoreboard">
          <div className="lgb-fact">
            <b>{scenario.name}</b>
            <span>{`${scenario.map.width}×${scenario.map.height} · ${scenario.turns} turns · ${scenario.units.length} units`}</span>
          </div>
          {draft.changed && <Badge tone="warn">not saved</Badge>}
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
        <small className={invalid ? "turn-bar flaw" : "turn-bar"}>{invalid ?? hint}</small>
      </div>
      <aside className="lgb-panel">
        <Tabs tabs={TABS} value={tab} onChange={(next) => (invalid ? showFlaw() : setTab(next))} />
        <div className="panel-body">
          {tab === "Map" && (
            <BrushPanel
              scenario={scenario}
              onResize={(width, height) =>
                reshape("This size", (next) => resize(next, width, height), mirroring)
              }
              brush={brush}
              onBrush={setBrush}
            />
          )}
          {tab === "Rules" && <RulesPanel scenario={scenario} edit={draft.edit} />}
          {tab === "Victory" && <VictoryPanel scenario={scenario} edit={draft.edit} />}
          {tab === "Balance" && <BalancePanel scenario={scenario} />}
          {tab === "File" && <FilePanel draft={draft}>{opener}</FilePanel>}
        </div>
      </aside>
    </div>
  );
}
