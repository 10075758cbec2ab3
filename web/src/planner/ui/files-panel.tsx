// The files in use, and their tags.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { changeUse, removeUse, setBackdrop, setOption } from "../project/changes";
import { isEdited, MOST_ROWS, SWITCHED_OFF } from "../project/lists";
import { type Backdrop, isTeleport, type Options, type Project, textsOf, type Use } from "../project/model";
import { counted, fileAndPart, keyOf } from "../project/names";
import { KIND_WORDS } from "../project/options";
import { receiveText } from "../state/inbox";
import { listings } from "../state/planning";
import { marks } from "../state/shown";
import { change, project } from "../state/work";
import { BackdropDialog } from "./backdrop-dialog";
import { Dialog } from "./dialog";
import { Switch } from "./fields";
import { FileChooser } from "./file-chooser";
import { FileDialog } from "./file-dialog";

function describe(use: Use): string {
  const { label, noun } = KIND_WORDS[use.kind];
  const read = use.content ? listings.value.get(use.id)?.count : 0;
  if (read === undefined) return use.layer ? `${label} of ${use.layer}` : label;
  const count = read + use.added.length - Object.values(use.edits).filter((row) => !row).length;
  if (read > MOST_ROWS) return `${counted(count, noun)}, too many to edit`;
  return counted(count, noun) + (use.content && isEdited(use) ? ", edited" : "");
}

interface FileButtonsProps {
  name: string;
  onSetUp?(): void;
  remove(project: Project): Project;
}

function FileButtons({ name, onSetUp, remove }: FileButtonsProps): JSX.Element {
  return (
    <>
      {onSetUp && (
        <button type="button" aria-label={`Set up ${name}`} onClick={onSetUp}>
          Set up
        </button>
      )}
      <button type="button" aria-label={`Remove ${name}`} onClick={() => change(remove)}>
        ✕
      </button>
    </>
  );
}

function UseItem({ use }: { use: Use }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [name, bytes] = [fileAndPart(use), project.value.contents.get(use.content ?? "")];
  const apply = ({ part, layer }: Use, options: Options) => {
    // Edits are by row, so they belong to one sheet.
    change((old) =>
      changeUse({ ...old, options }, use.id, { part, layer, edits: part === use.part ? use.edits : {} }),
    );
    setOpen(false);
  };
  return (
    <li>
      <Switch
        name={name}
        isOn={use.isOn}
        onSwitch={(isOn) => change((old) => changeUse(old, use.id, { isOn }))}
      >
        {name}
        <small>{describe(use)}</small>
      </Switch>
      <FileButtons
        name={name}
        onSetUp={bytes && (() => setOpen(true))}
        remove={(old) => removeUse(old, use.id)}
      />
      {isOpen && bytes && (
        <FileDialog
          base={project.value}
          {...{ use, bytes }}
          action="Apply"
          onAct={apply}
          onCancel={() => setOpen(false)}
        >
          {isEdited(use) && <p>The rows that you have edited or added stay as they are.</p>}
        </FileDialog>
      )}
    </li>
  );
}

function BackdropItem({ backdrop }: { backdrop: Backdrop }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [{ name, layer }, bytes] = [backdrop, project.value.contents.get(backdrop.content)];
  return (
    <li>
      <span class="switch">
        <span>
          {name}
          <small>Picture of the map</small>
        </span>
      </span>
      <FileButtons
        name={name}
        onSetUp={() => setOpen(true)}
        remove={(old) => setBackdrop(old, layer, null)}
      />
      {isOpen && bytes && (
        <BackdropDialog file={{ name, bytes }} earlier={backdrop} onClose={() => setOpen(false)} />
      )}
    </li>
  );
}

/** Past this many, tags are likelier to be ids. Any tag can still be typed among the options. */
const MOST_TAGS = 60;

function tagsOf(isWanted: (kind: string) => boolean): string[] {
  const counts = new Map<string, { tag: string; rows: number }>();
  for (const tag of marks.value.flatMap(({ kind, row }) => (isWanted(kind) ? row.tags : []))) {
    const known = counts.get(keyOf(tag)) ?? { tag, rows: 0 };
    counts.set(keyOf(tag), { ...known, rows: known.rows + 1 });
  }
  counts.delete(SWITCHED_OFF);
  const commonest = [...counts.values()].sort((a, b) => b.rows - a.rows).slice(0, MOST_TAGS);
  return commonest.map(({ tag }) => tag).sort();
}

const teleportTags = computed(() => tagsOf(isTeleport));
const targetTags = computed(() => tagsOf((kind) => kind === "targets" || kind === "nearest"));

/** A tag is ticked if the option lists it, or for `avoid`, if it does not. */
function Tags({
  title,
  tags,
  keyword,
}: {
  title: string;
  tags: string[];
  keyword: "avoid" | "only";
}): JSX.Element | null {
  const words = textsOf(project.value.options, keyword);
  const chip = (tag: string) => {
    const others = words.filter((word) => keyOf(word) !== keyOf(tag));
    const isListed = others.length < words.length;
    const toggle = () => change((old) => setOption(old, keyword, isListed ? others : [...words, tag]));
    return (
      <Switch key={tag} name={`${keyword} ${tag}`} isOn={isListed === (keyword === "only")} onSwitch={toggle}>
        {tag}
      </Switch>
    );
  };
  return tags.length ? (
    <fieldset class="tags">
      <legend>{title}</legend>
      {tags.map(chip)}
    </fieldset>
  ) : null;
}

function PasteButton(): JSX.Element {
  const [text, setText] = useState<string | null>(null);
  const add = () => {
    receiveText(text ?? "");
    setText(null);
  };
  return (
    <>
      <button type="button" onClick={() => setText("")}>
        Paste text
      </button>
      {text !== null && (
        <Dialog
          title="Paste a list"
          action="Go on"
          onAct={text.trim() !== "" && add}
          onCancel={() => setText(null)}
        >
          <textarea
            aria-label="Text"
            rows={10}
            placeholder={"name,x,y\nChest,12,40"}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </Dialog>
      )}
    </>
  );
}

export function FilesPanel(): JSX.Element {
  const { uses, backdrops } = project.value;
  return (
    <>
      <div class="drop">
        <p>
          Drop tables, workbooks, JSON, walls or a picture of the map anywhere. They never leave this device.
        </p>
        <FileChooser style="primary">Choose files</FileChooser>
        <PasteButton />
      </div>
      <ul class="uses">
        {uses.map((use) => (
          <UseItem key={use.id} use={use} />
        ))}
        {backdrops.map((backdrop) => (
          <BackdropItem key={backdrop.layer} backdrop={backdrop} />
        ))}
      </ul>
      <Tags title="Use teleports tagged" tags={teleportTags.value} keyword="avoid" />
      <Tags title="Visit only targets tagged" tags={targetTags.value} keyword="only" />
    </>
  );
}
