/** The user's model servers, with one of them open. */
import type { Server } from "@lgeneral-bench/runner";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { ServersView } from "../../contract.js";
import { useApi } from "../api.js";
import { plural } from "../format.js";
import { Button } from "../ui/buttons.js";
import { Empty, Waiting } from "../ui/states.js";
import { ServerForm } from "./ServerForm.js";

const BLANK: Server = {
  name: "",
  kind: "lmstudio",
  base_url: "http://localhost:1234/v1",
  models: [],
  profiles: {},
};

export function ServersPage(): ReactElement {
  const { data, error, mutate } = useApi<ServersView>("/servers");
  const [chosen, setOpen] = useState<{ name?: string | undefined; key: string }>();
  if (!data) return <Waiting error={error} what="the servers" />;
  const first = data.servers[0];
  const open = chosen ?? (first && { name: first.name, key: first.name });
  const show = (name?: string): void => setOpen({ name, key: `${name} ${Date.now()}` });
  return (
    <div className="split">
      <nav className="side-list" aria-label="Servers">
        <div className="actions">
          <Button icon={Plus} onClick={() => show()}>
            Add server
          </Button>
        </div>
        {data.servers.map(({ name, kind, models }) => (
          <button
            key={name}
            type="button"
            aria-current={name === open?.name}
            onClick={() => show(name)}
          >
            <b>{name}</b>
            <small>
              {kind} · {plural(models.length, "model")}
            </small>
          </button>
        ))}
      </nav>
      <div className="page">
        {open ? (
          <ServerForm
            key={open.key}
            view={data}
            savedAs={open.name}
            initial={data.servers.find(({ name }) => name === open.name) ?? BLANK}
            onSaved={(name) => {
              setOpen(name === undefined ? undefined : { ...open, name });
              void mutate();
            }}
          />
        ) : (
          <Empty title="No servers yet">
            Add LM Studio, Ollama, llama.cpp, vLLM or any OpenAI-compatible server. Hosted providers
            need no entry: set their usual key variable.
          </Empty>
        )}
      </div>
    </div>
  );
}
