// What works anywhere on the page: dropping, pasting and undo.

import { receive, receiveText } from "../state/inbox";
import { redo, undo } from "../state/work";

function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio])");
}

function take(event: Event, data: DataTransfer | null): void {
  const text = isTyping(event) ? "" : (data?.getData("text/plain") ?? "");
  // Cells that are copied from a spreadsheet come with a picture of themselves.
  if (text.trim().includes("\n") || (text.trim() && !data?.files.length)) receiveText(text);
  else if (data?.files.length && !(event.type === "paste" && isTyping(event))) void receive([...data.files]);
  else return;
  event.preventDefault();
}

export function listenToPage(): void {
  const showDrop = (isOver: boolean) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showDrop(true);
  });
  addEventListener("dragleave", () => showDrop(false));
  addEventListener("drop", (event) => {
    showDrop(false);
    if (!event.dataTransfer?.files.length) return take(event, event.dataTransfer);
    event.preventDefault();
    void receive([...event.dataTransfer.files]);
  });
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (isUndo && !isTyping(event) && !document.querySelector("dialog")) (event.shiftKey ? redo : undo)();
  });
}
