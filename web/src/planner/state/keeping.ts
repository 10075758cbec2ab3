// Keeps the work in the browser's database, and in step with other tabs. Ticks are kept by `Ticks`.

import { effect, signal } from "@preact/signals";
import { createStore, entries, promisifyRequest } from "idb-keyval";
import { type Entries, entriesOf, type Work, workOf } from "../files/stored";
import { newId } from "../project/model";
import { withStorage } from "../shared";
import { leaveSearchToOtherTab } from "./planning";
import { search } from "./search";
import { adopt, currentWork, isDragging } from "./work";

/** A change to this key of `localStorage` tells other tabs to look. */
const REVISION = "gridhop-planner-revision";

const store = createStore("gridhop-planner", "work");

/** Why work is not being kept. Empty while it is. */
export const keepingProblem = signal("");

const NOT_KEPT = "Your work will be lost when this page closes, so save the plan to a file.";

/** What is stored, or need not be. */
let kept: Work | undefined;
/** If what is stored cannot be read, a newer page may have written it, and it is left alone. */
let isForeign = false;

export async function storedWork(): Promise<Work | undefined> {
  let stored: Entries;
  try {
    stored = Object.fromEntries(await entries<string>(store));
  } catch {
    keepingProblem.value = `This browser's storage is switched off. ${NOT_KEPT}`;
    return undefined;
  }
  try {
    if ("plan.json" in stored) kept = workOf(stored);
    return kept;
  } catch (error) {
    isForeign = true;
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
  if (isForeign || (work.project === kept?.project && work.answer === kept.answer)) return;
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

export function keepWork(): void {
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
  addEventListener("storage", async ({ key }) => {
    const work = key === REVISION && (await storedWork());
    if (!work) return;
    leaveSearchToOtherTab(work.project);
    adopt(work);
  });
}
