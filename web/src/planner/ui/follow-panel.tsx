// The directions, and planning the rest.

import { computed, effect, untracked, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../project/names";
import { passedUnlocks, resumeFrom } from "../project/resume";
import { chosen, progress } from "../state/following";
import { isAnswerCurrent } from "../state/planning";
import { view } from "../state/shown";
import { answer, change, isDragging, project } from "../state/work";
import { checklistOf, Follower, lastTicked, rangeList } from "../viewer";

function follow(root: HTMLElement): void {
  const follower = new Follower(root, {
    onChoose(row, wantsFrame) {
      chosen.value = { row, wantsFrame };
    },
    onTick() {
      const isCleared = progress.value.ticks.entries().length === 0;
      if (isCleared && project.value.resume) change((old) => ({ ...old, resume: null }));
    },
  });
  effect(() => {
    // Nobody reads the list during a drag, and laying it out would cost frames.
    root.inert = isDragging.value;
    if (root.inert) return;
    follower.show(view.value, progress.value.ticks);
    if (follower.chosen !== chosen.peek().row) chosen.value = { row: follower.chosen, wantsFrame: false };
  });
  effect(() => {
    const { row } = chosen.value;
    if (row !== follower.chosen) untracked(() => follower.choose(row));
  });
}

const canResume = computed(() => {
  const { ticks } = progress.value;
  const isLeft = checklistOf(view.value).items.some(({ kind, id }) => kind === "target" && !ticks.has(id));
  return (
    project.value.question === "tour" &&
    isAnswerCurrent.value &&
    isLeft &&
    lastTicked(view.value, ticks) !== null
  );
});

function Resuming(): JSX.Element {
  const planRest = () =>
    change((old) => ({ ...old, resume: resumeFrom(view.value, progress.value.ticks, old.resume) }));
  const { ticks } = progress.value;
  const passed = canResume.value ? passedUnlocks(view.value, ticks) : [];
  // They are older than the last tick, which says where the player stands.
  const tickPassed = () => ticks.merge(passed.map((id) => [id, 1]));
  return (
    <div class="resuming">
      {passed.length > 0 && (
        <button type="button" class="passed" onClick={tickPassed}>
          Tick the {counted(passed.length, "unlock")} that I have passed
        </button>
      )}
      {canResume.value && (
        <button type="button" onClick={planRest}>
          Plan the rest from my last tick
        </button>
      )}
      {project.value.resume && project.value.question === "tour" && (
        <button type="button" onClick={() => change((old) => ({ ...old, resume: null }))}>
          Whole tour
        </button>
      )}
    </div>
  );
}

/** For an answer that has no legs. */
const plainText = computed(() => {
  const { view, text, csv } = answer.value?.result ?? {};
  const lines = view ? [] : (text ?? csv ?? "").split("\n", 501);
  return lines.length > 500 ? `${lines.slice(0, 500).join("\n")}\n… The CSV has the rest.` : lines.join("\n");
});

function RangeList(): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    if (!isDragging.value) root.current?.replaceChildren(rangeList(view.value));
  });
  return <div class="reached" ref={root} inert={isDragging.value} />;
}

const isRange = computed(() => view.value.range !== undefined);

export function FollowPanel(): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (root.current) follow(root.current);
  }, []);
  return (
    <>
      {plainText.value && <pre>{plainText.value}</pre>}
      {isRange.value && <RangeList />}
      <div ref={root} hidden={plainText.value !== "" || isRange.value} />
      <Resuming />
    </>
  );
}
