/** Opens a scenario to edit. */
import type { Scenario } from "@lgeneral-bench/scenarios";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { call, useTask } from "../api.js";
import { Button, FileButton } from "../ui/buttons.js";
import { ScenarioField } from "../ui/ScenarioField.js";
import { ErrorNote } from "../ui/states.js";
import { Editor } from "./Editor.js";
import { openDraft, useDraft } from "./useDraft.js";

export function EditorPage(): ReactElement {
  const draft = useDraft();
  const task = useTask();
  const question = `${draft?.scenario.name} has changes that you have not saved. Drop them?`;
  const open = (load: () => Promise<Scenario>): void =>
    task.run(async () => {
      const scenario = await load();
      if (!draft?.changed || confirm(question)) openDraft(scenario);
    });
  const opener = (
    <>
      <ScenarioField
        label="Open a scenario"
        placeholder="Choose…"
        value={undefined}
        onChange={(ref) =>
          open(() => call("GET", `/scenarios/open?${new URLSearchParams({ ref })}`))
        }
      />
      <div className="actions">
        <Button
          icon={Plus}
          primary={!draft}
          onClick={() => open(() => call("GET", "/scenarios/new"))}
        >
          New arena
        </Button>
        <FileButton
          label="Open a JSON file"
          onFile={(file) =>
            open(async () =>
              call("POST", "/scenarios/import", { name: file.name, text: await file.text() }),
            )
          }
        />
      </div>
      <ErrorNote error={task.error} />
    </>
  );
  if (draft) return <Editor key={draft.opened} draft={draft} opener={opener} />;
  return (
    <div className="page">
      <section className="card narrow">
        <h1>Build a scenario</h1>
        <p className="muted">
          Start from a small symmetric arena, or change any bundled, saved or LGeneral scenario.
        </p>
        {opener}
      </section>
    </div>
  );
}
