// Files on their way in. A dialog asks about the first.

import { batch, signal } from "@preact/signals";
import type { Message } from "../../engine/messages";
import { type Sort, sortOf, viewOfPage } from "../files/recognise";
import { readPlanFile } from "../files/stored";
import { answerOf } from "../project/answer";
import { emptyProject, type NamedBytes, newId } from "../project/model";
import { safeFileName, withFreeStem } from "../project/names";
import { messageOf, warmUp } from "../solver/client";
import { adoptOldTicks, runOf } from "../viewer";
import { progress } from "./following";
import { open, project } from "./work";

export interface Arrival extends NamedBytes {
  id: string;
  sort: Exclude<Sort, "plan" | "page">;
}

export const inbox = signal<Arrival[]>([]);

/** Why a file could not be opened or saved. It shows until it is dismissed. */
export const refusal = signal<Message | null>(null);

export function refuse(name: string, error: unknown): void {
  const { kind, parts } = messageOf(error);
  refusal.value = { kind, parts: [`${name}: `, ...parts] };
}

function openPlan(bytes: Uint8Array): void {
  const { ticks, ...work } = readPlanFile(bytes);
  open(work);
  progress.value.ticks.merge(ticks);
}

/** It shares its ticks with the page itself. */
function openPage(bytes: Uint8Array): void {
  const view = viewOfPage(bytes);
  const answer = answerOf("", JSON.stringify({ view }));
  open({ project: { ...emptyProject(), question: "page", run: runOf(view) }, answer });
  adoptOldTicks(view, progress.value.ticks);
}

export async function receive(files: File[]): Promise<void> {
  const arrivals: Arrival[] = [];
  refusal.value = null;
  for (const file of files) {
    try {
      const named = { name: safeFileName(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
      const sort = sortOf(named);
      if (sort === "plan") openPlan(named.bytes);
      else if (sort === "page") openPage(named.bytes);
      else arrivals.push({ ...named, sort, id: newId() });
    } catch (error) {
      refuse(file.name, error);
    }
  }
  if (arrivals.length) warmUp();
  // A world file comes first, as it takes the files that it names. A picture is last, as it is placed by names.
  const turnOf = ({ sort }: Arrival) => Number(sort === "backdrop") - Number(sort === "world");
  inbox.value = [...inbox.value, ...arrivals].sort((a, b) => turnOf(a) - turnOf(b));
}

export function receiveText(text: string): void {
  const taken = [...project.value.uses, ...inbox.value].map(({ name }) => name);
  void receive([new File([text], withFreeStem("pasted.txt", taken))]);
}

/** `act` is what becomes of them. */
export function dismiss(isDone: (arrival: Arrival) => boolean, act?: () => void): void {
  batch(() => {
    act?.();
    inbox.value = inbox.value.filter((arrival) => !isDone(arrival));
  });
}
