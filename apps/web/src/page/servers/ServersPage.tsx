/** The user's model servers, with one of them open. */
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import type { ServersView } from "../../contract.js";
import { useApi } from "../api.js";
import { plural } from "../format.js";
import { Button } from "../ui/buttons.js";
import { SavedList, useOpened } from "../ui/SavedList.js";
import { Empty, ErrorNote, Waiting } from "../ui/states.js";
import { ServerForm } from "./ServerForm.js";

export function ServersPage(): ReactElement {
  const { data, error, mutate } = useApi<ServersView>("/servers");
  const [chosen, open] = useOpened();
  if (!data) return <Waiting error={error} what="the servers" />;
  const opened = chosen ?? data.servers[0];
  const items = data.servers.map(({ name, kind, models }) => ({
    name,
    detail: `${kind} · ${plural(models.length, "model")}`,
  }));
  return (
    <div className="split">
      <SavedList label="Servers" kind="server" items={items} opened={opened}>
        <Button icon={Plus} onClick={() => open({ name: undefined })}>
          Add server
        </Button>
      </SavedList>
      <div className="page">
        <ErrorNote error={error} />
        {opened ? (
          <ServerForm
            key={opened.name ?? ""}
            view={data}
            name={opened.name}
            onSaved={async (name) => {
              await mutate();
              open(name === undefined ? undefined : { name });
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
