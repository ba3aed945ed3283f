/** Checks the scenario, and saves it as JSON that `run` and `play` take. */

import { saveFile } from "@lgeneral-bench/board";
import { CodedError } from "@lgeneral-bench/core";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { CircleCheck, Download, Save } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link } from "wouter";
import { call, useTask } from "../api.js";
import { Button } from "../ui/buttons.js";
import { Badge, Problem } from "../ui/states.js";

interface Saved {
  path: string;
  ref: string;
}

export function FilePanel({
  scenario,
  children,
}: {
  scenario: Scenario;
  children: ReactNode;
}): ReactElement {
  const [last, setLast] = useState<{ scenario: Scenario; saved?: Saved }>();
  const task = useTask();
  async function check(): Promise<Scenario> {
    const checked = await call<Scenario>("POST", "/scenarios/check", { scenario });
    setLast({ scenario });
    return checked;
  }
  async function save(replace = false): Promise<void> {
    try {
      setLast({
        scenario,
        saved: await call<Saved>("POST", "/scenarios/save", { scenario, replace }),
      });
    } catch (error) {
      if (!(error instanceof CodedError && error.code === "exists")) throw error;
      if (confirm(`${error.message} Replace it?`)) await save(true);
    }
  }
  const download = async (): Promise<void> =>
    saveFile(
      `${scenario.name}.json`,
      `${JSON.stringify(await check(), null, 2)}\n`,
      "application/json",
    );
  const current = last?.scenario === scenario ? last : undefined;
  return (
    <>
      <div className="actions">
        <Button icon={CircleCheck} onClick={() => task.run(check)}>
          Check
        </Button>
        <Button icon={Download} onClick={() => task.run(download)}>
          Download
        </Button>
        <Button icon={Save} primary onClick={() => task.run(() => save())}>
          Save
        </Button>
      </div>
      <Problem error={task.error} />
      {current && <Badge tone="good">{current.saved ? "saved" : "no problems found"}</Badge>}
      {current?.saved && (
        <p>
          It is in <code>{current.saved.path}</code>. Give that to <code>--scenario</code>, choose
          it in a suite, or{" "}
          <Link href={`/play?${new URLSearchParams({ scenario: current.saved.ref })}`}>
            play it now
          </Link>
          .
        </p>
      )}
      <h2>Open another</h2>
      {children}
    </>
  );
}
