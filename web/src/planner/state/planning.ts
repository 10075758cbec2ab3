// Keeps the ground and the answer up with the project. While it is busy, only the latest project waits its turn.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Message } from "../../engine/messages";
import { answerOf } from "../project/answer";
import { isRouted, type Job, jobOf, lackOf, usesInQuestion } from "../project/job";
import type { Listings } from "../project/lists";
import { type Project, textsOf } from "../project/model";
import { messageOf, reader } from "../solver/client";
import { routerFor } from "../solver/router";
import type { Ground } from "../solver/tasks";
import { listingsOf } from "./reading";
import { abandonSearch, search, searchNotes, startSearch } from "./search";
import { adoptions, answer, isDragging, otherTabsProject, project } from "./work";

export const listings = signal<Listings>(new Map());
export const ground = signal<(Ground & { warnings: Message[]; fileOfUse: Job["fileOfUse"] }) | null>(null);
/** Null while the lists cannot be read. */
export const job = signal<Job | null>(null);
export const isReading = signal(true);

/** What reading and routing had to say. */
const notes = signal<Message[]>([]);

export const isAnswerCurrent = computed(
  () => project.value.question === "page" || (answer.value !== null && answer.value.key === job.value?.key),
);

/** Errors first. A file that is read twice warns only once. */
export const messages = computed(() => {
  const ofSearch = searchNotes.value.key === job.value?.key ? searchNotes.value.messages : [];
  const ofLists = [...listings.value.values()].flatMap(({ warnings }) => warnings);
  const all = [...notes.value, ...ofSearch, ...(ground.value?.warnings ?? []), ...ofLists];
  const distinct = [...new Map(all.map((message) => [JSON.stringify(message), message])).values()];
  return distinct.sort((a, b) => Number(a.kind === "warning") - Number(b.kind === "warning"));
});

/** The solver never sees these, so it cannot point out a slip in one. */
function warningsOfIdleColumns({ options, question }: Project, read: Listings): Message[] {
  const used = [...read.values()].flatMap((listing) => listing.used.map(([, typed]) => typed));
  const isForAllFiles = (typed: string) => /^[^:=]*(=.+)?$/.test(typed);
  const idle = textsOf(options, "column").filter((typed) => isForAllFiles(typed) && !used.includes(typed));
  return (question === "tour" ? idle : []).map((typed) => ({
    kind: "warning",
    parts: [{ setting: "column", values: [typed], isSuggestion: false }, ": no file in use has that column"],
  }));
}

async function loadGround({ world, fileOfUse }: Job): Promise<void> {
  const solver = reader();
  if (solver.world === world.key && ground.value) return;
  solver.world = "";
  const { warnings } = await solver.run("load", world);
  ground.value = { ...(await solver.run("ground")).value, warnings, fileOfUse };
  solver.world = world.key;
}

/** Returns what there is to say. */
async function plan(current: Project, isSketch: boolean): Promise<Message[]> {
  const [read, next] = await listingsOf(current, usesInQuestion(current))
    .then((read) => [read, jobOf(current, read)] as const)
    .catch((error) => {
      abandonSearch();
      job.value = null;
      throw error;
    });
  const { key, question } = next;
  const isOtherTabs = current === otherTabsProject.value;
  if (search.value?.key !== key || isOtherTabs) abandonSearch();
  batch(() => {
    [listings.value, job.value] = [read, next];
    if (question.kind === "page") ground.value = null;
    else if (lackOf(next)) answer.value = null;
  });
  if (question.kind === "page") return [];
  const isQuick = isRouted(question.kind);
  const isDue = !lackOf(next) && answer.value?.key !== key && project.value === current;
  if (isDue && !isQuick && !search.value && !isOtherTabs) void startSearch(next);
  await loadGround(next);
  if (lackOf(next) || !isQuick) return warningsOfIdleColumns(current, read);
  const { value, warnings } = await routerFor(next.world).run("ask", question, isSketch);
  if (project.value.run === current.run && project.value.question === current.question) {
    answer.value = answerOf(key, value);
  }
  return warnings;
}

let state: "idle" | "busy" | "outdated" = "idle";

async function catchUp(): Promise<void> {
  const wasIdle = state === "idle";
  state = "outdated";
  if (!wasIdle) return;
  isReading.value = true;
  while (state === "outdated") {
    state = "busy";
    const said = await plan(project.value, isDragging.value).catch((error) => [messageOf(error)]);
    if (said.length || notes.value.length) notes.value = said;
  }
  state = "idle";
  isReading.value = false;
}

export function keepPlanning(): void {
  effect(() => {
    void [project.value, isDragging.value, adoptions.value];
    untracked(catchUp);
  });
}
