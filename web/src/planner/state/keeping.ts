// Keeps the work in the browser's database, and in step with other tabs. Ticks are kept by `Ticks`.

import { effect, signal } from "@preact/signals";
import { createStore, entries, promisifyRequest } from "idb-keyval";
import { type Entries, entriesOf, type Work, workOf } from "../files/stored";
import { newId, type Project } from "../project/model";
import { withStorage } from "../viewer";
import { search } from "./search";
import { adopt, currentWork, isDragging, open, otherTabsProject } from "./work";

/** A change to this key of `localStorage` tells other tabs to look. */
const REVISION = "gridhop-planner-revision";

const store = createStore("gridhop-planner", "work");

/** Why work is not being kept. Empty while it is. */
export const keepingProblem = signal("");

const NOT_KEPT = "Your work will be lost when this page closes, so save the plan to a file.";

/** What is stored, or need not be. */
let kept: Work | undefined;
/** If what is stored cannot be read, a newer page may have written it, and it is left alone. */
let isUnreadable = false;

export async function storedWork(): Promise<Work | undefined> {
  let stored: Entries;
  try {
    stored = Object.fromEntries(await entries<string>(store));
  } catch {
    keepingProblem.value = `This browser's storage is switched off. ${NOT_KEPT}`;
    return undefined;
  }
  try {
    return "plan.json" in stored ? workOf(stored) : undefined;
  } catch (error) {
    isUnreadable = true;
    keepingProblem.value = `Earlier work is left as it is, as ${(error as Error).message}. ${NOT_KEPT}`;
    return undefined;
  }
}

/** In one transaction, so that a failure leaves the earlier work whole. A file's bytes never change. */
async function write(wanted: Entries): Promise<void> {
  await store("readwrite", async (objects) => {
    const done = promisifyRequest(objects.transaction);
    try {
      const names = (await promisifyRequest(objects.getAllKeys())).map(String);
      for (const name of names.filter((name) => !(name in wanted))) objects.delete(name);
      for (const [name, entry] of Object.entries(wanted)) {
        if (typeof entry === "string" || !names.includes(name)) objects.put(entry, name);
      }
      objects.transaction.commit();
    } catch {
      objects.transaction.abort();
    }
    return done;
  });
}

async function save(): Promise<void> {
  const work = currentWork();
  const isKept =
    work.project === kept?.project &&
    (work.project === otherTabsProject.peek() || work.answer?.json === kept.answer?.json);
  if (isUnreadable || isKept) return;
  kept = work;
  try {
    await write(entriesOf(work, []));
    keepingProblem.value = "";
    withStorage((storage) => storage.setItem(REVISION, newId()));
  } catch {
    kept = undefined;
    keepingProblem.value = `This browser's storage is full or switched off. ${NOT_KEPT}`;
  }
}

async function takeOverFromOtherTab(): Promise<void> {
  const own = currentWork().project;
  const work = await storedWork();
  // A change that was made here meanwhile is newer, and the other tab will take that over.
  if (!work || own !== currentWork().project || isDragging.value) return;
  kept = work;
  otherTabsProject.value = work.project;
  const textOf = (project: Project) =>
    JSON.stringify(Object.entries(project).sort(([a], [b]) => a.localeCompare(b)));
  (textOf(own) === textOf(work.project) ? adopt : open)(work);
}

/** `stored` is what `storedWork` gave. */
export function keepWork(stored: Work | undefined): void {
  kept = stored;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const saveNow = () => {
    clearTimeout(timer);
    timer = undefined;
    void save();
  };
  effect(() => {
    const { project } = currentWork();
    if (isDragging.value) return;
    // Drafts come too fast to be stored one by one.
    if (search.value && project === kept?.project) timer ??= setTimeout(saveNow, 2000);
    else saveNow();
  });
  document.addEventListener("visibilitychange", saveNow);
  addEventListener("storage", ({ key }) => key === REVISION && takeOverFromOtherTab());
}
