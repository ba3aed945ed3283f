/** The frame round every page, and which page an address shows. */
import { lazy, type ReactElement, Suspense } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import type { AppInfo } from "../contract.js";
import { useConstant } from "./api.js";
import { EditorPage } from "./editor/EditorPage.js";
import { GamePage } from "./game/GamePage.js";
import { ModelPage } from "./models/ModelPage.js";
import { PlayPage } from "./play/PlayPage.js";
import { RunsPage } from "./runs/RunsPage.js";
import { ServersPage } from "./servers/ServersPage.js";
import { SuitesPage } from "./suites/SuitesPage.js";
import { ThemeButton } from "./ThemeButton.js";
import { Empty } from "./ui/states.js";

// It brings the scorer, which would slow the first board.
const ModelsPage = lazy(() => import("./models/ModelsPage.js"));

const PAGES = [
  { path: "/", name: "Runs", current: /^\/($|runs|games)/ },
  { path: "/models", name: "Models", current: /^\/models/ },
  { path: "/suites", name: "Suites", current: /^\/suites/ },
  { path: "/servers", name: "Servers", current: /^\/servers/ },
  { path: "/play", name: "Play", current: /^\/play/ },
  { path: "/editor", name: "Editor", current: /^\/editor/ },
];

export function App(): ReactElement {
  const [location] = useLocation();
  const { data, error } = useConstant<AppInfo>("/app");
  const onlyPlay = data?.only_play ?? false;
  const known = data !== undefined || error !== undefined;
  return (
    <>
      <header className="top">
        <Link href="/" className="brand" aria-label="LGeneral-bench">
          <span>LGeneral-bench</span>
        </Link>
        <nav>
          {known &&
            !onlyPlay &&
            PAGES.map(({ path, name, current }) => (
              <Link
                key={path}
                href={path}
                aria-current={current.test(location) ? "page" : undefined}
              >
                {name}
              </Link>
            ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <Switch>
          <Route path="/games/:id">{({ id }) => <GamePage key={id} id={id} />}</Route>
          {!known ? (
            <Route />
          ) : (
            onlyPlay && (
              <Route>
                <PlayPage fixed />
              </Route>
            )
          )}
          <Route path="/">
            <RunsPage />
          </Route>
          <Route path="/runs/:id">{({ id }) => <RunsPage id={id} />}</Route>
          <Route path="/models">
            <Suspense>
              <ModelsPage />
            </Suspense>
          </Route>
          <Route path="/models/:id">{({ id }) => <ModelPage id={id} />}</Route>
          <Route path="/suites">
            <SuitesPage />
          </Route>
          <Route path="/servers">
            <ServersPage />
          </Route>
          <Route path="/play">
            <PlayPage />
          </Route>
          <Route path="/editor">
            <EditorPage />
          </Route>
          <Route>
            <Empty title="There is no such page">Choose one at the top.</Empty>
          </Route>
        </Switch>
      </main>
    </>
  );
}
