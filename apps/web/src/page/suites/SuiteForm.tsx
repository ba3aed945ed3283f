/** Edits, saves, exports and starts one suite. */
import { saveFile } from "@lgeneral-bench/board";
import type { Suite } from "@lgeneral-bench/runner";
import { Download, Play, Save, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useLocation } from "wouter";
import { call, useTask } from "../api.js";
import { Button } from "../ui/buttons.js";
import { binder, NumberField, SelectField, TextField } from "../ui/fields.js";
import { ItemList } from "../ui/ItemList.js";
import { Badge, Problem } from "../ui/states.js";
import { ModelFields } from "./ModelFields.js";
import { ScenarioFields } from "./ScenarioFields.js";

export interface OpenSuite {
  /** The name of its file, once it is saved. */
  file?: string | undefined;
  suite: Suite;
}

const SCHEDULES = [
  { value: "parallel", label: "Parallel: all servers at once" },
  { value: "sequential", label: "Sequential: for honest timing" },
] as const;

export function SuiteForm({
  file,
  suite: opened,
  onFile,
}: OpenSuite & { onFile(file: string | undefined): void }): ReactElement {
  const [suite, setSuite] = useState(opened);
  const [saved, setSaved] = useState(file === undefined ? undefined : opened);
  const [budget, setBudget] = useState<number>();
  const [, navigate] = useLocation();
  const task = useTask();
  const field = binder(suite, setSuite);
  const name = file ?? suite.name?.trim() ?? "Untitled";
  const path = `/suites/${encodeURIComponent(name)}`;

  const afterSaving = (work?: () => Promise<void>) => (): void =>
    task.run(async () => {
      if (suite !== saved) await call("PUT", path, { suite, create: file === undefined });
      setSaved(suite);
      onFile(name);
      await work?.();
    });
  const exportFile = async (): Promise<void> =>
    saveFile(
      `${name}.json`,
      `${JSON.stringify(await call("GET", `${path}/export`), null, 2)}\n`,
      "application/json",
    );
  const start = async (): Promise<void> =>
    navigate(`/runs/${(await call<{ run: string }>("POST", `${path}/start`, { budget })).run}`);

  return (
    <>
      <div className="heading">
        <h1>{suite.name ?? file ?? "New suite"}</h1>
        <Badge tone={suite === saved ? "good" : "warn"}>
          {suite === saved ? "saved" : "not saved"}
        </Badge>
        <div className="actions">
          {file && (
            <Button
              icon={Trash2}
              confirm={`Delete the suite ${file}? Its results stay.`}
              onClick={() => task.run(() => call("DELETE", path).then(() => onFile(undefined)))}
            >
              Delete
            </Button>
          )}
          <Button icon={Download} disabled={task.busy} onClick={afterSaving(exportFile)}>
            Export
          </Button>
          <Button icon={Save} disabled={task.busy} onClick={afterSaving()}>
            Save
          </Button>
          <Button icon={Play} primary disabled={task.busy} onClick={afterSaving(start)}>
            Start
          </Button>
        </div>
      </div>
      <Problem error={task.error} />
      <section className="card fields">
        <TextField label="Name" placeholder="Untitled" {...field("name")} />
        <TextField wide label="Description" {...field("description")} />
        <SelectField wide label="Schedule" options={SCHEDULES} {...field("schedule")} />
        <NumberField
          label="Budget of the run, $"
          placeholder="None"
          step="any"
          value={budget}
          onChange={setBudget}
        />
      </section>
      <section className="card">
        <h2>Models</h2>
        <ItemList
          noun="model"
          items={suite.models}
          blank={{ model: "", enabled: true }}
          onChange={field("models").onChange}
        >
          {(model, onChange) => <ModelFields model={model} onChange={onChange} />}
        </ItemList>
      </section>
      <section className="card">
        <h2>Scenarios</h2>
        <ItemList
          noun="scenario"
          items={suite.scenarios}
          blank={{ scenario: "Benchmark" }}
          onChange={field("scenarios").onChange}
        >
          {(item, onChange) => <ScenarioFields item={item} onChange={onChange} />}
        </ItemList>
      </section>
    </>
  );
}
