// Opens a world file, once all the files that it names are here.

import type { JSX } from "preact";
import { filesNamedIn, namesakesAmong, projectOfWorldFile } from "../project/world-file";
import { reader } from "../solver/client";
import { type Arrival, dismiss, inbox } from "../state/inbox";
import { open, overviews, project } from "../state/work";
import { Dialog } from "./dialog";
import { FileChooser } from "./file-chooser";
import { Notice } from "./notice";
import { useOutcome } from "./use-outcome";

export function WorldDialog({ arrival, children }: { arrival: Arrival; children: JSX.Element }): JSX.Element {
  const { value: entries, messages } = useOutcome("", () => reader().run("worldEntries", arrival));
  const files = inbox.value.toReversed();
  const atHand = files.map(({ name }) => name);
  const named = filesNamedIn(entries ?? {}, atHand);
  const names = [...new Set(named.map(({ name }) => name))];
  const namesakes = namesakesAmong(named);
  const isReady = entries && !namesakes && names.every((name) => atHand.includes(name));
  const openWorld = () =>
    dismiss(
      ({ id, name }) => id === arrival.id || names.includes(name),
      () => {
        // It may well be the same game again, with a setting changed, so the ticks stay.
        const [world, { run, isExample }] = [projectOfWorldFile(entries ?? {}, files), project.value];
        open({ project: isExample ? world : { ...world, run }, answer: null });
        overviews.value += 1;
      },
    );
  return (
    <Dialog
      title={arrival.name}
      action="Open this world"
      onAct={!!isReady && openWorld}
      onCancel={() => dismiss(({ id }) => id === arrival.id)}
    >
      {children}
      {messages.map((message) => (
        <Notice message={message} />
      ))}
      {namesakes && (
        <Notice
          message={{
            kind: "invalid",
            parts: [`a page sees no folders, so it cannot tell ${namesakes.join(" from ")}; rename one`],
          }}
        />
      )}
      {entries && (
        <p>It takes the place of what is open now.{names.length > 0 && " It needs these files:"}</p>
      )}
      <ul class="needed">
        {names.map((name) => (
          <li key={name} class={atHand.includes(name) ? "here" : "missing"}>
            {name} {atHand.includes(name) ? "is here" : "is missing"}
          </li>
        ))}
      </ul>
      {entries && !isReady && <FileChooser>Add the missing files</FileChooser>}
    </Dialog>
  );
}
