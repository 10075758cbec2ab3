import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { withStorage } from "../viewer";
import { Arrivals } from "./arrivals";
import { FilesPanel } from "./files-panel";
import { FollowPanel } from "./follow-panel";
import { MapPanel } from "./map-panel";
import { Menu } from "./menu";
import { OptionsPanel } from "./options-panel";
import { PlaceCard } from "./place-card";
import { QuestionPanel } from "./question-panel";
import { Verdict } from "./verdict";

const TABS = ["Plan", "Files", "Options", "Follow"];
const TAB_KEY = "gridhop-planner-tab";

const tab = signal(TABS.find((own) => own === withStorage((storage) => storage.getItem(TAB_KEY))) ?? "Plan");

function openTab(name: string): void {
  tab.value = name;
  withStorage((storage) => storage.setItem(TAB_KEY, name));
}

/** A wide screen has room for the directions beside the other tabs, so there the style sheet hides theirs. */
export function App(): JSX.Element {
  return (
    <main data-tab={tab.value}>
      <Menu />
      <Verdict />
      <MapPanel />
      <PlaceCard />
      <nav>
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            data-tab={name}
            aria-pressed={name === tab.value}
            onClick={() => openTab(name)}
          >
            {name}
          </button>
        ))}
      </nav>
      <section class="panel" key={tab.value} aria-label="Settings">
        {tab.value === "Files" ? (
          <FilesPanel />
        ) : tab.value === "Options" ? (
          <OptionsPanel />
        ) : (
          <QuestionPanel />
        )}
      </section>
      <section class="follow" aria-label="Directions">
        <FollowPanel />
      </section>
      <Arrivals />
    </main>
  );
}
