// The browser's storage, which may be switched off or full.

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Nothing if storage fails.
 */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * A short name for a long text, for use in a key. Two hashes make a clash unlikely.
 * @param {string} text
 */
export function digestOf(text) {
  let [first, second] = [0x811c9dc5, 0x9e3779b9];
  for (let place = 0; place < text.length; place++) {
    first = Math.imul(first ^ text.charCodeAt(place), 0x01000193);
    second = Math.imul((second ^ (second >>> 15)) + text.charCodeAt(place), 0x2c1b3c6d);
  }
  return [first, second].map((hash) => (hash >>> 0).toString(36).padStart(7, "0")).join("");
}
