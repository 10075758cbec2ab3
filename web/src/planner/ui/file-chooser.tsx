import type { ComponentChildren, JSX } from "preact";
import { receive } from "../state/inbox";

/** Firefox forgets an input that is in no document, so one lasts for all. */
const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
input.addEventListener("change", async () => {
  await receive([...(input.files ?? [])]);
  input.value = "";
});
document.body.append(input);

export function FileChooser({
  children,
  style,
}: {
  children: ComponentChildren;
  style?: string;
}): JSX.Element {
  return (
    <button type="button" class={style} onClick={() => input.click()}>
      {children}
    </button>
  );
}
