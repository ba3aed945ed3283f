/** The folder's suites, with one of them open. */
import type { Suite } from "@lgeneral-bench/runner";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { call, useApi, useTask } from "../api.js";
import { Button, FileButton } from "../ui/buttons.js";
import { Empty, Problem, Waiting } from "../ui/states.js";
import { type OpenSuite, SuiteForm } from "./SuiteForm.js";

const BLANK: Suite = {
  format: 1,
  schedule: "parallel",
  models: [{ server: "dry-run", model: "scripted", enabled: true }],
  scenarios: [{ protocol: "open" }],
};

export function SuitesPage(): ReactElement {
  const { data: names, error, mutate } = useApi<string[]>("/suites");
  const [open, setOpen] = useState<OpenSuite & { key: number }>();
  const task = useTask();
  if (!names) return <Waiting error={error} what="the suites" />;
  const show = (suite: OpenSuite): void =>
    setOpen((old) => ({ ...suite, key: (old?.key ?? 0) + 1 }));
  const load = (name: string): void =>
    task.run(async () =>
      show({
        file: name,
        suite: { name, ...(await call<Suite>("GET", `/suites/${encodeURIComponent(name)}`)) },
      }),
    );
  const importFile = (file: File): void =>
    task.run(async () => {
      const suite = await call<Suite>("POST", "/suites/parse", {
        name: file.name,
        text: await file.text(),
      });
      show({ suite: { name: file.name.replace(/\.json$/i, ""), ...suite } });
    });
  return (
    <div className="split">
      <nav className="side-list" aria-label="Suites">
        <div className="actions">
          <Button icon={Plus} onClick={() => show({ suite: BLANK })}>
            New suite
          </Button>
          <FileButton label="Import" onFile={importFile} />
        </div>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === open?.file}
            onClick={() => load(name)}
          >
            <b>{name}</b>
          </button>
        ))}
      </nav>
      <div className="page">
        <Problem error={task.error} />
        {open ? (
          <SuiteForm
            key={open.key}
            {...{ file: open.file, suite: open.suite }}
            onFile={(file) => {
              setOpen(file === undefined ? undefined : { ...open, file });
              void mutate();
            }}
          />
        ) : (
          <Empty title={names.length > 0 ? "Choose a suite" : "No suites yet"}>
            A suite says which models play which scenarios. Make a new one, or import one that
            someone exported.
          </Empty>
        )}
      </div>
    </div>
  );
}
