/** Checks the scenario, and saves it as JSON that `run` and `play` take. */

import { saveFile } from "@lgeneral-bench/board/internal";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { CircleCheck, Download, Save } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { CheckedScenario } from "../../contract.js";
import { call, useTask } from "../api.js";
import { Button } from "../ui/buttons.js";
import { saveOrAsk } from "../ui/drafts.js";
import { Badge, ErrorNote } from "../ui/states.js";
import type { ScenarioDraft } from "./useDraft.js";

interface Saved {
  path: string;
  ref: string;
}

export function FilePanel({
  draft,
  children,
}: {
  draft: ScenarioDraft;
  children: ReactNode;
}): ReactElement {
  const { scenario } = draft;
  const [last, setLast] = useState<{ scenario: Scenario; problems: string[]; saved?: Saved }>();
  const task = useTask();
  async function check(): Promise<CheckedScenario> {
    const checked = await call<CheckedScenario>("POST", "/scenarios/check", { scenario });
    setLast({ scenario, problems: checked.problems });
    return checked;
  }
  async function save(): Promise<void> {
    const { problems } = await check();
    const saved = await saveOrAsk("exists", "Replace it?", (replace) =>
      call<Saved>("POST", "/scenarios/save", { scenario, replace }),
    );
    setLast({ scenario, problems, saved });
    draft.markKept();
  }
  async function download(): Promise<void> {
    const text = JSON.stringify((await check()).scenario, null, 2);
    saveFile(`${scenario.name}.json`, `${text}\n`, "application/json");
    draft.markKept();
  }
  const current = last?.scenario === scenario ? last : undefined;
  const playable = current?.problems.length === 0;
  return (
    <>
      <div className="actions">
        <Button icon={CircleCheck} onClick={() => task.run(check)}>
          Check
        </Button>
        <Button icon={Download} onClick={() => task.run(download)}>
          Download
        </Button>
        <Button icon={Save} primary onClick={() => task.run(save)}>
          Save
        </Button>
      </div>
      <ErrorNote error={task.error} />
      {current && !playable && <ErrorNote error={{ message: current.problems.join("\n\n") }} />}
      {playable && <Badge tone="good">{current.saved ? "saved" : "no problems found"}</Badge>}
      {current?.saved && (
        <p>
          It is in <code>{current.saved.path}</code>.{" "}
          {playable ? (
            <>
              Choose it in a suite, or{" "}
              <Link href={`/play?${new URLSearchParams({ scenario: current.saved.ref })}`}>
                play it now
              </Link>
              .
            </>
          ) : (
            "It can be played once those problems are mended."
          )}
        </p>
      )}
      <h2>Open another</h2>
      {children}
    </>
  );
}
