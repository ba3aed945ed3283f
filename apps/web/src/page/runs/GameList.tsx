/** A scrolling page of games, grouped by server. Only the rows in sight exist. */
import type { ServerStatus } from "@lgeneral-bench/runner/internal/folder";
import { useVirtualizer } from "@tanstack/react-virtual";
import { Server } from "lucide-react";
import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { GameRow } from "../../contract.js";
import { duration, moment, withoutFlags } from "../format.js";
import { Badge } from "../ui/states.js";
import { GAME_LINE_COLUMNS, GameLine } from "./GameLine.js";
import type { Control } from "./RunControls.js";

const ROW_HEIGHT = 54;
const STATE_ORDER = ["running", "failed", "paused", "scored", "queued", "skipped", "cancelled"];

const SERVER_STATES = {
  checking: "checking the model",
  loading: "loading the model",
  restricted: "restricted hours",
  backing_off: "waiting for the server",
  stopped: "stopped",
};

interface GameListProps {
  games: GameRow[];
  /** Without them, the games are not grouped. */
  servers?: ServerStatus[];
  control?: Control;
  /** Scrolls away above the games. */
  children: ReactNode;
}

function ServerLine({ server }: { server: ServerStatus }): ReactElement {
  const { name, state, counts, until, seconds_left, message } = server;
  const facts = [
    `${counts.scored} of ${counts.total} scored`,
    counts.running > 0 && `${counts.running} running`,
    seconds_left && `${duration(seconds_left)} left`,
    until && `until ${moment(until)}`,
    message && withoutFlags(message),
  ];
  return (
    <div className="server-line">
      <Server />
      <h2>{name}</h2>
      {state !== "idle" && state !== "playing" && (
        <Badge tone={state === "stopped" ? "bad" : "warn"}>{SERVER_STATES[state]}</Badge>
      )}
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </div>
  );
}

function grouped(games: GameRow[], servers: ServerStatus[]): (GameRow | ServerStatus)[] {
  const sorted = games.toSorted(
    (a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state),
  );
  return servers.flatMap((server) => {
    const own = sorted.filter((game) => game.server === server.name);
    return own.length > 0 ? [server, ...own] : [];
  });
}

export function GameList({ games, servers, control, children }: GameListProps): ReactElement {
  const page = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [listTop, setListTop] = useState(0);
  useLayoutEffect(() => setListTop(list.current?.offsetTop ?? 0));
  const lines = servers ? grouped(games, servers) : games;
  const virtual = useVirtualizer({
    count: lines.length,
    getScrollElement: () => page.current,
    estimateSize: () => ROW_HEIGHT,
    scrollMargin: listTop,
    overscan: 4,
  });
  return (
    <div ref={page} className="page games">
      {children}
      <div className="game-line columns" aria-hidden="true">
        {GAME_LINE_COLUMNS.map((name) => (
          <span key={name}>{name}</span>
        ))}
      </div>
      <div ref={list} className="game-lines" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const line = lines[index] as GameRow | ServerStatus;
          return (
            <div
              key={"id" in line ? line.id : `server ${line.name}`}
              ref={virtual.measureElement}
              data-index={index}
              style={{ transform: `translateY(${start - listTop}px)` }}
            >
              {"id" in line ? (
                <GameLine game={line} control={control} />
              ) : (
                <ServerLine server={line} />
              )}
            </div>
          );
        })}
      </div>
      {games.length === 0 && (
        <p className="muted">No game matches. Clear the filter to see them all.</p>
      )}
    </div>
  );
}
