/** Follows a game live, or replays it. */
import { type Recording, Replay, type ReplayPlace, useReplayPlace } from "@lgeneral-bench/board";
import { type ReactElement, useState } from "react";
import type { GameInfo } from "../../contract.js";
import { useApi } from "../api.js";
import { Empty, ErrorNote, NoteLine, Waiting } from "../ui/states.js";
import { GamePanel } from "./GamePanel.js";
import { useRecord, useTranscript } from "./useGameFiles.js";

export function GamePage({ id }: { id: string }): ReactElement {
  const { data: info, error } = useApi<GameInfo>(`/games/${id}`, ({ live }) => live);
  const record = useRecord(id, info?.live ?? false);
  // A game that begins and ends between two looks is still shown at its end.
  const [watched, setWatched] = useState(false);
  if (info?.live && !watched) setWatched(true);
  if (!info || record.value === undefined)
    return <Waiting error={error ?? record.error} what="the game" />;
  if (record.value)
    return (
      <GameReplay
        id={id}
        info={info}
        record={record.value}
        error={error ?? record.error}
        firstStep={watched ? "latest" : 0}
      />
    );
  return info.live ? (
    <Empty title="This game has not begun">
      It is {info.state}. The board appears here with its first order.
      <NoteLine note={info.note} />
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
  firstStep: ReplayPlace["step"];
}

function GameReplay({ id, info, record, error, firstStep }: GameReplayProps): ReactElement {
  const [place, setPlace] = useReplayPlace(firstStep);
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
        <GamePanel
          id={id}
          info={info}
          view={view}
          entries={transcript.value ?? []}
          following={place.step === "latest"}
        >
          <ErrorNote error={error ?? transcript.error} />
          <NoteLine note={info.note} />
        </GamePanel>
      )}
    />
  );
}
