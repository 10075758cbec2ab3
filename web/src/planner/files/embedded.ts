// What the build puts into the page, as one that is opened from a disk may fetch nothing.

export function embedded(id: "solver" | "worker" | "example"): string {
  return document.getElementById(id)?.textContent ?? "";
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < letters.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}
