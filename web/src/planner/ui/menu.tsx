// The bar at the top: undo, and all ways in and out.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { commandAndFiles } from "../files/command";
import { download } from "../files/download";
import { example } from "../files/example";
import { planFile } from "../files/stored";
import { type Job, lackOf } from "../project/job";
import { emptyProject } from "../project/model";
import { progress } from "../state/following";
import { refuse } from "../state/inbox";
import { isAnswerCurrent, job } from "../state/planning";
import { answer, canRedo, canUndo, currentWork, open, project, redo, undo } from "../state/work";
import { Dialog } from "./dialog";
import { FileChooser } from "./file-chooser";

function save(name: string, make: () => Uint8Array | string): void {
  try {
    download(name, make());
  } catch (error) {
    refuse(name, error);
  }
}

function CommandDialog({ job, onClose }: { job: Job; onClose(): void }): JSX.Element {
  const { command, zip } = commandAndFiles(job);
  const saveFiles = () => {
    save("gridhop-files.zip", zip);
    onClose();
  };
  return (
    <Dialog
      title="The same question, for the program"
      action="Save the files"
      onAct={saveFiles}
      onCancel={onClose}
    >
      <p>Unpack the files, and run this in their folder:</p>
      <pre class="command">{command}</pre>
      <p>A proven answer costs the same there. An unproven tour is searched for anew, and so may differ.</p>
    </Dialog>
  );
}

export function Menu(): JSX.Element {
  const menu = useRef<HTMLDetailsElement>(null);
  const [isExporting, setExporting] = useState(false);
  useEffect(() => {
    const close = (event: Event) => {
      const isOpener = event.type === "click" && menu.current?.firstElementChild === event.target;
      if (!menu.current?.open || isOpener || (event instanceof KeyboardEvent && event.key !== "Escape"))
        return;
      if (menu.current.contains(document.activeElement)) menu.current.querySelector("summary")?.focus();
      menu.current.open = false;
    };
    for (const type of ["click", "keydown"]) document.addEventListener(type, close);
  }, []);
  const item = (words: string, act: (() => void) | false) => (
    <button type="button" disabled={!act} onClick={act || undefined}>
      {words}
    </button>
  );
  const csv = isAnswerCurrent.value && answer.value?.result.csv;
  const exportable = job.value && !lackOf(job.value) && project.value.question !== "page" && job.value;
  return (
    <header class="bar">
      <h1>
        grid<span>hop</span>
      </h1>
      <button type="button" aria-label="Undo" title="Undo" disabled={!canUndo.value} onClick={undo}>
        ↶
      </button>
      <button type="button" aria-label="Redo" title="Redo" disabled={!canRedo.value} onClick={redo}>
        ↷
      </button>
      <FileChooser>Open</FileChooser>
      <details class="menu" ref={menu}>
        <summary>Menu</summary>
        <div>
          {item("Save the plan", () =>
            save("plan.gridhop", () => planFile(currentWork(), progress.value.ticks.entries())),
          )}
          {item(
            "Export CSV",
            !!csv && (() => save(answer.value?.result.view?.range ? "range.csv" : "plan.csv", () => csv)),
          )}
          {item("Export files and command", !!exportable && (() => setExporting(true)))}
          {item("New, empty plan", () => open({ project: emptyProject(), answer: null }))}
          {item("Open the example", () => open(example()))}
        </div>
      </details>
      {isExporting && exportable && <CommandDialog job={exportable} onClose={() => setExporting(false)} />}
    </header>
  );
}
