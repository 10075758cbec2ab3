// What can be done at the selected place.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { changeRow } from "../project/changes";
import { SWITCHED_OFF } from "../project/lists";
import { isTeleport, type Row } from "../project/model";
import { type Position, typedPlace } from "../project/names";
import { KIND_WORDS } from "../project/options";
import {
  addAt,
  askAt,
  entrance,
  locate,
  moveSelected,
  rename,
  selected,
  selectedMarks,
} from "../state/pointing";
import type { Mark } from "../state/shown";
import { change, project } from "../state/work";
import { Switch, TextField } from "./fields";

/** Of the rows on one place. */
const MOST_SHOWN = 20;

function RowFields({ mark }: { mark: Mark }): JSX.Element {
  const { kind, place, row, isOff } = mark;
  const edit = (fields: Partial<Row> | null) =>
    change((old) => changeRow(old, place, fields && { ...row, ...fields }));
  const tags = row.tags.filter((tag) => tag !== SWITCHED_OFF);
  const isOn = tags.length === row.tags.length;
  const setTags = (tags: string[], isOn: boolean) => edit({ tags: isOn ? tags : [...tags, SWITCHED_OFF] });
  const { noun } = KIND_WORDS[kind];
  return (
    <fieldset class="row">
      <legend>{noun}</legend>
      <div class="grid">
        <TextField name="name" label="Name" value={row.name} onEnter={(name) => rename(mark, name)} />
        <TextField
          name="tags"
          label="Tags"
          value={tags.join(", ")}
          onEnter={(typed) => setTags(typed.split(/\s*,\s*/).filter(Boolean), isOn)}
        />
        {isTeleport(kind) && (
          <TextField
            name="cost"
            label="Cost"
            kind="number"
            placeholder="usual"
            value={String(row.cost ?? "")}
            onEnter={(typed) => edit({ cost: typed ? Number(typed) : null })}
          />
        )}
        {kind === "teleports" && (
          <Switch name="one_way" isOn={row.one_way} onSwitch={(one_way) => edit({ one_way })}>
            One-way
          </Switch>
        )}
        {isTeleport(kind) && (
          <Switch name="on" isOn={isOn} onSwitch={(isOn) => setTags(tags, isOn)}>
            Switched on
            {isOn && isOff && <small>but a rule drops it</small>}
          </Switch>
        )}
        <button type="button" onClick={() => edit(null)}>
          Remove {noun}
        </button>
      </div>
    </fieldset>
  );
}

function Card({ at }: { at: Position }): JSX.Element {
  const [{ question }, here, card] = [project.value, selectedMarks.value, useRef<HTMLElement>(null)];
  useLayoutEffect(() => {
    const opener = document.activeElement;
    card.current?.focus();
    return () => {
      if (opener instanceof HTMLElement && card.current?.contains(document.activeElement)) opener.focus();
    };
  }, []);
  // A button that adds or removes a row goes away, and would take the focus with it.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) card.current?.focus();
  }, [here.length]);
  const close = () => {
    selected.value = null;
  };
  const move = (typed: string) => {
    const to = locate(typed);
    if (to) moveSelected(to);
  };
  const beginLink = () => {
    [entrance.value, selected.value] = [at, null];
  };
  const action = (words: string, act: () => void, isOffered = true) =>
    isOffered && (
      <button type="button" onClick={act}>
        {words}
      </button>
    );
  const lacks = (kind: string) => here.every((mark) => mark.kind !== kind);
  return (
    <section
      class="card"
      ref={card}
      tabIndex={-1}
      aria-label="Selected place"
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <header>
        <h2>{here.find(({ row }) => row.name)?.row.name ?? typedPlace(at)}</h2>
        <button type="button" class="bare" aria-label="Close" onClick={close}>
          ✕
        </button>
      </header>
      <div class="actions">
        {action("Start here", () => askAt("from", at))}
        {action("End here", () => askAt("to", at), question !== "nearest" && question !== "reach")}
        {action("Pass here", () => askAt("via", at), question === "route")}
        {action("Add target", () => addAt("targets", at), lacks("targets"))}
        {action("Add teleport", beginLink)}
        {action("Add waypoint", () => addAt("waypoints", at), lacks("waypoints"))}
        {action("Add station", () => addAt("stations", at), lacks("stations"))}
      </div>
      {here.length > 0 && (
        <TextField
          name="position"
          label="Place"
          help="Or drag its ring on the map."
          value={typedPlace(at)}
          onEnter={move}
        />
      )}
      {here.slice(0, MOST_SHOWN).map((mark) => (
        <RowFields key={JSON.stringify([mark.place, mark.isOtherEnd])} mark={mark} />
      ))}
    </section>
  );
}

export function PlaceCard(): JSX.Element | null {
  return selected.value && <Card at={selected.value} />;
}
