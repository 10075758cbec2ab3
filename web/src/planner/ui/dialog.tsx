import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  title: string;
  children: ComponentChildren;
  onCancel(): void;
  /** The words on the main button. */
  action: string;
  /** Without it, that button is disabled. */
  onAct?: (() => void) | false;
}

export function Dialog({ title, children, onCancel, action, onAct }: DialogProps): JSX.Element {
  const [id, dialog] = [useId(), useRef<HTMLDialogElement>(null)];
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onCancel}>
      <h2 id={id}>{title}</h2>
      <div class="content">{children}</div>
      <footer>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="button" class="primary" disabled={!onAct} onClick={onAct || undefined}>
          {action}
        </button>
      </footer>
    </dialog>
  );
}
