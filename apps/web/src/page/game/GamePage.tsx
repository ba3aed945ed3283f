/** Follows a game live, or replays it. */
import { type Recording, Replay, useReplayPlace } from "@lgeneral-bench/board";
import type { ReactElement } from "react";
import type { GameInfo } from "../../contract.js";
import { LIVE_MS, useApi } from "../api.js";
import { Empty, Problem, Waiting } from "../ui/states.js";
import { GamePanel } from "./GamePanel.js";
import { useRecord, useTranscript } from "./useGameFiles.js";

const refreshMs = (info: GameInfo | undefined): number => (info?.live ? LIVE_MS : 0);

export function GamePage({ id }: { id: string }): ReactElement {
  const { data: info, error } = useApi<GameInfo>(`/games/${id}`, refreshMs);
  const record = useRecord(id, info?.live ?? false);
  if (!info || record.value === undefined)
    return <Waiting error={error ?? record.error} what="the game" />;
  if (record.value)
    return <GameReplay id={id} info={info} record={record.value} error={error ?? record.error} />;
  return info.live ? (
    <Empty title="This game has not begun">
      It is {info.state}. The board appears here with its first order.
    </Empty>
  ) : (
    <Empty title="This game's record is missing">
      Copy its folder back into games/ to replay it.
    </Empty>
  );
}

interface GameReplayProps {
  id: string;
  info: GameInfo;
  record: Recording;
  error: Error | undefined;
}

function GameReplay({ id, info, record, error }: GameReplayProps): ReactElement {
  const [place, setPlace] = useReplayPlace(info.live ? "latest" : 0);
  const transcript = useTranscript(id, info.live);
  const { controls } = record.header;
  const nameOf = (side: string): string => {
    if (side === info.side) return info.name;
    return controls[side] === "remote" ? info.opponent : `bot/${controls[side]}`;
  };
  const names = Object.fromEntries(Object.keys(controls).map((side) => [side, nameOf(side)]));
  return (
    <Replay
      record={record}
      place={place}
      onPlace={setPlace}
      names={names}
      live={info.live}
      panel={(view) => (
        <GamePanel id={id} info={info} view={view} entries={transcript.value ?? []}>
          <Problem error={error ?? transcript.error} />
        </GamePanel>
      )}
    />
  );
}
