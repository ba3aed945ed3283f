/** The folder's suites, with one of them open. */
import type { Suite } from "@lgeneral-bench/runner";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { SavedSuite } from "../../contract.js";
import { call, useApi, useTask } from "../api.js";
import { Button, FileButton } from "../ui/buttons.js";
import { draftKey, startDraft, useHasDraft } from "../ui/drafts.js";
import { SavedList, useOpened } from "../ui/SavedList.js";
import { Empty, ErrorNote, Waiting } from "../ui/states.js";
import { DeleteSuite, SuiteForm } from "./SuiteForm.js";

const NEW_SUITE = draftKey("suite", undefined);

export function SuitesPage(): ReactElement {
  const { data: suites, error, mutate } = useApi<SavedSuite[]>("/suites");
  const [opened, open] = useOpened();
  const begun = useHasDraft(NEW_SUITE);
  const task = useTask();
  const budget = useState<number>();
  if (!suites) return <Waiting error={error} what="the suites" />;
  const saved = suites.find(({ file }) => file === opened?.name);
  const items = suites.map(({ file, fault }) => ({
    name: file,
    detail: fault && "cannot be read",
  }));

  async function importFile(file: File): Promise<void> {
    const text = await file.text();
    const suite = await call<Suite>("POST", "/suites/parse", { name: file.name, text });
    if (begun && !confirm("Replace the new suite that you have not saved?")) return;
    startDraft(NEW_SUITE, { name: file.name.replace(/\.json$/i, ""), ...suite });
    open({ name: undefined });
  }
  async function onSaved(name: string | undefined): Promise<void> {
    await mutate();
    open(name === undefined ? undefined : { name });
  }

  return (
    <div className="split">
      <SavedList label="Suites" kind="suite" items={items} opened={opened}>
        <Button icon={Plus} onClick={() => open({ name: undefined })}>
          New suite
        </Button>
        <FileButton label="Import" onFile={(file) => task.run(() => importFile(file))} />
      </SavedList>
      <div className="page">
        <ErrorNote error={error} />
        {(!opened || saved?.fault) && <ErrorNote error={task.error} />}
        {saved?.fault ? (
          <Empty title={`${saved.file} cannot be read`}>
            <ErrorNote error={{ message: saved.fault }} />
            Mend the file in a text editor, and it opens here.
            <DeleteSuite file={saved.file} task={task} onDeleted={() => onSaved(undefined)} />
          </Empty>
        ) : opened ? (
          <SuiteForm
            key={opened.name ?? ""}
            file={opened.name}
            saved={saved?.suite}
            task={task}
            budget={budget}
            onSaved={onSaved}
          />
        ) : (
          <Empty title={suites.length > 0 ? "Choose a suite" : "No suites yet"}>
            A suite says which models play which scenarios. Make a new one, or import one that
            someone exported.
          </Empty>
        )}
      </div>
    </div>
  );
}
