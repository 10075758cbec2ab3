// The dialog for the first file in the inbox.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { addFile } from "../project/changes";
import { isEdited } from "../project/lists";
import {
  emptyProject,
  type Kind,
  newUse,
  type Options,
  type Project,
  type Question,
  type Use,
  usesOf,
} from "../project/model";
import { withFreeStem } from "../project/names";
import { type Arrival, dismiss, inbox } from "../state/inbox";
import { answer, open, overviews, project } from "../state/work";
import { BackdropDialog } from "./backdrop-dialog";
import { Choice, Switch } from "./fields";
import { FileDialog, SORT_CHOICES } from "./file-dialog";
import { WorldDialog } from "./world-dialog";

/** The question that a file of this kind is most likely added for. */
function questionFor(kind: Kind, old: Project): Question {
  if (kind === "nearest" || kind === "queries" || kind === "tsplib") return kind;
  if (kind === "targets")
    return old.question === "nearest" || old.question === "reach" ? old.question : "tour";
  const hasTargets = usesOf(old, "targets").length > 0;
  return old.question === "page" || old.question === "tsplib"
    ? hasTargets
      ? "tour"
      : "route"
    : old.question;
}

/** The example has no picture, so one that is there is the user's. */
function withoutExample({ backdrops, contents, options }: Project): Project {
  const ofPicture: Options = backdrops.length && options.y_up ? { y_up: true } : {};
  return { ...emptyProject(), question: "route", backdrops, contents, options: ofPicture };
}

function ArrivalDialog({ arrival }: { arrival: Arrival }): JSX.Element {
  const [sort, setSort] = useState(arrival.sort);
  const [isAfresh, setAfresh] = useState(project.value.isExample && !project.value.uses.some(isEdited));
  const fresh = useMemo(() => withoutExample(project.value), []);
  const close = (act?: () => void) => dismiss(({ id }) => id === arrival.id, act);
  const what = (
    <Choice
      name="sort"
      label="This file holds"
      value={sort}
      choices={SORT_CHOICES}
      onChoose={(own) => setSort(own as Arrival["sort"])}
    />
  );
  if (sort === "world") return <WorldDialog arrival={arrival}>{what}</WorldDialog>;
  if (sort === "backdrop") {
    return (
      <BackdropDialog file={{ name: arrival.name, bytes: arrival.bytes }} onClose={close}>
        {what}
      </BackdropDialog>
    );
  }

  const base = isAfresh ? fresh : project.value;
  const names = base.uses.map(({ name }) => name);
  const isKnown = base.uses.some(({ name, content }) => content && name === arrival.name);
  const use = newUse(sort, isKnown ? arrival.name : withFreeStem(arrival.name, names), null);
  const add = (use: Use, options: Options) =>
    close(() => {
      const added = addFile(
        { ...base, options, isExample: false, question: questionFor(sort, base) },
        use,
        arrival.bytes,
      );
      open({ project: added, answer: isAfresh || base.question === "page" ? null : answer.value });
      overviews.value += 1;
    });
  return (
    <FileDialog {...{ base, use }} bytes={arrival.bytes} action="Add it" onAct={add} onCancel={() => close()}>
      {what}
      {project.value.isExample && (
        <Switch name="afresh" isOn={isAfresh} onSwitch={setAfresh}>
          Put the example away
        </Switch>
      )}
      {isKnown && (
        <p>If it differs from the open file of that name, it replaces that one and the edits to its rows.</p>
      )}
    </FileDialog>
  );
}

export function Arrivals(): JSX.Element | null {
  const [first] = inbox.value;
  return first ? <ArrivalDialog key={first.id} arrival={first} /> : null;
}
