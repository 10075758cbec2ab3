// A long question, in a worker that can be ended at any moment. What it has sent by then stays.

import { batch, signal } from "@preact/signals";
import type { Message } from "../../engine/messages";
import { answerOf } from "../project/answer";
import type { Job } from "../project/job";
import { messageOf, type Solver, searcher, stopWarmingUp } from "../solver/client";
import { adoptions, answer } from "./work";

/** `share` is how much of the table of costs is done, while that is all there is to tell. */
export const search = signal<{ key: string; share: number | null } | null>(null);

/** What the last search had to say, by its job's key. */
export const searchNotes = signal<{ key: string; messages: Message[] }>({ key: "", messages: [] });

const RUNNING = "gridhop-searching";

/** A phone may kill a tab that takes too much memory, and the same search should not begin again by itself. */
function noteRunning(key: string): string | null {
  try {
    const earlier = sessionStorage.getItem(RUNNING);
    sessionStorage.setItem(RUNNING, key);
    return earlier;
  } catch {
    return null;
  }
}

let fatalKey = noteRunning("");
addEventListener("pagehide", () => noteRunning(""));

let running: Solver | undefined;

export function stopSearch(): void {
  running?.stop();
}

/** Its answer would be to an older question. */
export function abandonSearch(): void {
  if (!running) return;
  running.stop();
  running = undefined;
  search.value = null;
  noteRunning("");
}

adoptions.subscribe(abandonSearch);

/** Shows the latest draft, but spends at most a fifth of the time on drafts. */
function draftShower(show: (json: string) => void) {
  let [waiting, due] = ["", 0];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = () => {
    const [json, began] = [waiting, performance.now()];
    clearTimeout(timer);
    [waiting, timer] = ["", undefined];
    if (json) show(json);
    due = began + Math.max(200, 5 * (performance.now() - began));
  };
  const offer = (json: string) => {
    waiting = json;
    timer ??= setTimeout(flush, due - performance.now());
  };
  return { offer, flush };
}

export async function startSearch({ key, world, question }: Job): Promise<void> {
  abandonSearch();
  if (key === fatalKey) {
    fatalKey = null;
    const parts = ["the page was closed during this search, perhaps for lack of memory"];
    searchNotes.value = { key, messages: [{ kind: "memory", parts }] };
    return;
  }
  stopWarmingUp();
  const solver = searcher();
  const messages: Message[] = [];
  const drafts = draftShower((json) => {
    if (running === solver) answer.value = answerOf(key, json);
  });
  running = solver;
  noteRunning(key);
  batch(() => {
    search.value = { key, share: null };
    searchNotes.value = { key: "", messages: [] };
  });
  solver.onNews = (news) => {
    if ("draft" in news) drafts.offer(news.draft);
    else if ("share" in news) search.value = { key, share: news.share };
    else messages.push(news.warning);
  };
  try {
    if (solver.world !== world.key) {
      solver.world = "";
      await solver.run("load", world);
      solver.world = world.key;
    }
    drafts.offer((await solver.run("ask", question, false)).value);
  } catch (error) {
    messages.push(messageOf(error));
    // Only the end of a worker gives its memory back.
    if (messages.at(-1)?.kind === "memory") solver.stop();
  }
  if (running !== solver) return;
  noteRunning("");
  batch(() => {
    drafts.flush();
    running = undefined;
    const isAnswered = answer.peek()?.key === key;
    searchNotes.value = { key, messages: messages.filter(({ kind }) => kind !== "stopped" || !isAnswered) };
    search.value = null;
  });
}
