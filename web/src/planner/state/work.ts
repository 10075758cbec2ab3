// The project and its answer, with undo.

import { batch, computed, signal } from "@preact/signals";
import type { Work } from "../files/stored";
import type { Answer } from "../project/answer";
import { emptyProject, type Project } from "../project/model";

const MOST_UNDOS = 100;

export const project = signal(emptyProject());
export const answer = signal<Answer | null>(null);

/** Counts the changes after which the map should show everything. */
export const overviews = signal(0);

/** While an end of a route is dragged. The whole drag is one step to undo. */
export const isDragging = signal(false);

/** Counts the times that the answer was set from outside, after which no search may replace it. */
export const adoptions = signal(0);

/**
 * The project that came from another tab. That tab searches for its answer and stores it; doing either here
 * too would make each tab answer the other.
 */
export const otherTabsProject = signal<Project | null>(null);

const past = signal<Work[]>([]);
const future = signal<Work[]>([]);

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

export function currentWork(): Work {
  return { project: project.value, answer: answer.value };
}

function remember(): void {
  past.value = [...past.value.slice(1 - MOST_UNDOS), currentWork()];
  future.value = [];
}

export function change(make: (project: Project) => Project): void {
  batch(() => {
    if (!isDragging.value) remember();
    project.value = make(project.value);
  });
}

export function beginDrag(): void {
  remember();
  isDragging.value = true;
}

/** Without a step to undo. */
export function adopt(work: Work): void {
  batch(() => {
    if (work.project.run !== project.value.run) overviews.value += 1;
    adoptions.value += 1;
    project.value = work.project;
    answer.value = work.answer;
  });
}

export function open(work: Work): void {
  remember();
  adopt(work);
}

function travel(from: typeof past, to: typeof past): void {
  const work = from.value.at(-1);
  if (!work) return;
  batch(() => {
    [from.value, to.value] = [from.value.slice(0, -1), [...to.value, currentWork()]];
    adopt(work);
  });
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);
