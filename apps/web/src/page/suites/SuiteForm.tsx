/** Edits, saves, exports and starts one suite. */
import { saveFile } from "@lgeneral-bench/board/internal";
import { errorCode } from "@lgeneral-bench/core";
import type { Suite } from "@lgeneral-bench/runner";
import { Download, Play, Save, Trash2 } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { Link, useLocation } from "wouter";
import { call, type Task } from "../api.js";
import { Button } from "../ui/buttons.js";
import { draftKey, FormHeading, saveOrAsk, useFormDraft } from "../ui/drafts.js";
import { binder, NumberField, SelectField, TextField } from "../ui/fields.js";
import { ItemList } from "../ui/ItemList.js";
import { requireValid } from "../ui/invalid.js";
import { ErrorNote } from "../ui/states.js";
import { ModelFields } from "./ModelFields.js";
import { ScenarioFields } from "./ScenarioFields.js";
import { VariantFields } from "./VariantFields.js";

interface SuiteFormProps {
  /** The name of its file, once it has one. */
  file: string | undefined;
  saved: Suite | undefined;
  /** This and `budget` are the page's, since saving under a new name replaces the form. */
  task: Task;
  /** In dollars, for the next Start. It is no part of the suite. */
  budget: [number | undefined, (budget: number | undefined) => void];
  onSaved(file: string | undefined): Promise<void>;
}

const BLANK: Suite = {
  format: 1,
  schedule: "parallel",
  models: [{ server: "dry-run", model: "scripted", enabled: true }],
  scenarios: [{ protocol: "open" }],
};

const SCHEDULES = [
  { value: "parallel", label: "Parallel: all servers at once" },
  { value: "sequential", label: "Sequential: for honest timing" },
] as const;

const pathOf = (file: string): string => `/suites/${encodeURIComponent(file)}`;

export function DeleteSuite({
  file,
  task,
  onDeleted,
}: {
  file: string;
  task: Task;
  onDeleted(): Promise<void>;
}): ReactElement {
  return (
    <Button
      icon={Trash2}
      confirm={`Delete the suite ${file}? Its results stay.`}
      onClick={() => task.run(() => call("DELETE", pathOf(file)).then(onDeleted))}
    >
      Delete
    </Button>
  );
}

export function SuiteForm(props: SuiteFormProps): ReactElement {
  const { file, saved, task, onSaved } = props;
  const [budget, setBudget] = props.budget;
  const draft = useFormDraft(draftKey("suite", file), saved, BLANK);
  const { value: suite, base } = draft;
  const [, navigate] = useLocation();
  const field = binder(suite, draft.set);

  /** Returns the name of its file. */
  async function save(): Promise<string> {
    requireValid();
    if (file && saved && !draft.changed) return file;
    const path = pathOf(file ?? (suite.name?.trim() || "Untitled"));
    const written = await saveOrAsk("clash", "Save yours in its place?", (overwrite) =>
      call<string>("PUT", path, { suite, create: !saved, base, overwrite }),
    );
    await onSaved(written);
    draft.discard();
    return written;
  }
  async function exportFile(): Promise<void> {
    const name = await save();
    const text = JSON.stringify(await call("GET", `${pathOf(name)}/export`), null, 2);
    saveFile(`${name}.json`, `${text}\n`, "application/json");
  }
  async function start(): Promise<void> {
    const path = `${pathOf(await save())}/start`;
    navigate(`/runs/${(await call<{ run: string }>("POST", path, { budget })).run}`);
  }
  function onDeleted(): Promise<void> {
    draft.discard();
    return onSaved(undefined);
  }

  const earlier =
    errorCode(task.error) === "settings_changed" && task.error?.message.match(/run-\w+/)?.[0];
  return (
    <Fragment key={draft.generation}>
      <FormHeading title={suite.name ?? file ?? "New suite"} draft={draft}>
        {file && saved && <DeleteSuite file={file} task={task} onDeleted={onDeleted} />}
        <Button icon={Download} disabled={task.busy} onClick={() => task.run(exportFile)}>
          Export
        </Button>
        <Button icon={Save} disabled={task.busy} onClick={() => task.run(save)}>
          Save
        </Button>
        <Button icon={Play} primary disabled={task.busy} onClick={() => task.run(start)}>
          Start
        </Button>
      </FormHeading>
      <ErrorNote error={task.error} />
      {earlier && <Link href={`/runs/${earlier}`}>Open that run, to resume or cancel it</Link>}
      <section className="card fields">
        <TextField label="Name" placeholder="Untitled" {...field("name")} />
        <TextField wide label="Description" {...field("description")} />
        <SelectField wide label="Schedule" options={SCHEDULES} {...field("schedule")} />
        <NumberField
          label="Budget of the run, $"
          placeholder="Its last, or none"
          step="any"
          value={budget}
          onChange={setBudget}
        />
        <VariantFields title="Variant for all its models" {...field("variant")} />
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
    </Fragment>
  );
}
