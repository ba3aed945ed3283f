/** The stand-alone viewer: turns each `[data-replay]` element of a page into a replay. */
import { type GameRecord, type Mistake, parseRecord } from "@lgeneral-bench/client";
import type { ReactElement } from "react";
import { createRoot } from "react-dom/client";
import { MistakeLines } from "./replay/MistakeLines.js";
import { OrderLog } from "./replay/OrderLog.js";
import { Replay, type ReplayProps } from "./replay/Replay.js";
import { useReplayPlace } from "./replay/useReplayPlace.js";
import "./styles/index.css";

interface ViewerProps extends Pick<ReplayProps, "record" | "names"> {
  /** Of an operation that was lost. Its first side is the one that plans. */
  mistake: Mistake | null;
}

function Viewer({ record, names, mistake }: ViewerProps): ReactElement {
  const [place, setPlace] = useReplayPlace();
  const side = record.header.scenario.sides[0]?.id ?? "";
  const panel: ReplayProps["panel"] = (view) => (
    <>
      {mistake && <MistakeLines mistake={mistake} side={side} view={view} />}
      <OrderLog view={view} />
    </>
  );
  return <Replay record={record} names={names} place={place} onPlace={setPlace} panel={panel} />;
}

function unpack(base64: string): Promise<string> {
  const bytes = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** From the address in `data-src`, or from `data-gzip`, which holds the record itself in base64. */
async function loadRecord(element: HTMLElement): Promise<GameRecord> {
  const { src, gzip = "" } = element.dataset;
  if (!src) return parseRecord(await unpack(gzip));
  if (location.protocol === "file:")
    throw new Error("Serve this folder over HTTP, and open it there.");
  const response = await fetch(src);
  if (!response.ok)
    throw new Error(`${src} answered ${response.status}. Check that it was published.`);
  return parseRecord(await response.text(), src);
}

async function mount(element: HTMLElement): Promise<void> {
  const loading = loadRecord(element);
  const root = createRoot(element);
  root.render(<p className="lgb-hint">Loading the game…</p>);
  try {
    const record = await loading;
    const { names = "{}", mistake = "null" } = element.dataset;
    root.render(<Viewer record={record} names={JSON.parse(names)} mistake={JSON.parse(mistake)} />);
  } catch (error) {
    root.render(
      <p className="lgb-hint" role="alert">
        The game could not be shown. {(error as Error).message}
      </p>,
    );
  }
}

for (const element of document.querySelectorAll<HTMLElement>("[data-replay]")) void mount(element);
