/** What stands beside a replay's board. */
import { OrderLog, type ReplayView } from "@lgeneral-bench/board";
import { lazy, type ReactElement, type ReactNode, Suspense, useState } from "react";
import { Link } from "wouter";
import type { GameInfo, TranscriptEntry } from "../../contract.js";
import { groundOf } from "../format.js";
import { GameBadge } from "../runs/StateBadges.js";
import { Tabs } from "../ui/buttons.js";
import { ConversationView } from "./Conversation.js";
import { ReviewPanel } from "./ReviewPanel.js";

// It brings the scorer, which would slow the first board.
const TurnFigures = lazy(() => import("./TurnFigures.js"));

interface GamePanelProps {
  id: string;
  info: GameInfo;
  view: ReplayView;
  entries: TranscriptEntry[];
  following: boolean;
  children: ReactNode;
}

export function GamePanel(props: GamePanelProps): ReactElement {
  const { id, info, view, entries, following, children } = props;
  const spoke = entries.some(({ type }) => type === "turn_start");
  const tabs = [
    ...(spoke ? ["Model", "Orders", "Figures"] : ["Orders"]),
    ...(info.live ? [] : ["Review"]),
  ];
  const [chosen, setChosen] = useState<string>();
  const tab = chosen ?? tabs[0] ?? "";
  return (
    <>
      <div className="panel-head">
        <h1>{groundOf(info)}</h1>
        <small>seed {info.seed}</small>
        {info.run && <Link href={`/runs/${info.run}`}>Its run</Link>}
        {(info.live || info.outcome) && <GameBadge game={info} />}
      </div>
      {children}
      <Tabs tabs={tabs} value={tab} onChange={setChosen} />
      {tab === "Model" && <ConversationView entries={entries} view={view} following={following} />}
      {tab === "Review" && <ReviewPanel id={id} name={info.name} view={view} />}
      {tab === "Orders" && <OrderLog view={view} />}
      {tab === "Figures" && (
        <Suspense>
          <TurnFigures id={id} side={info.side} entries={entries} view={view} />
        </Suspense>
      )}
    </>
  );
}
