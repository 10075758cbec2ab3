/** Bad input. The message is the program's, with keywords in place of its flags. */
export class InputError extends Error {
  override name = "InputError";
}

/** The progress callback asked to stop before there was an answer. */
export class Stopped extends Error {
  override name = "Stopped";
}
