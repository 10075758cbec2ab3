import { useEffect, useState } from "preact/hooks";
import type { Message } from "../../engine/messages";
import { messageOf } from "../solver/client";

export interface Outcome<T> {
  value?: T;
  messages: Message[];
  /** Whether it is for the present key, and has no error. Until then it is the last key's, so that nothing flickers. */
  isGood: boolean;
}

/** Runs `task` again whenever `key` changes. */
export function useOutcome<T>(
  key: string,
  task: () => Promise<{ value: T; warnings: Message[] }>,
): Outcome<T> {
  const [last, setLast] = useState<Outcome<T> & { key?: string }>({ messages: [], isGood: false });
  useEffect(() => {
    let isWanted = true;
    task().then(
      ({ value, warnings }) => isWanted && setLast({ key, value, messages: warnings, isGood: true }),
      (error) => isWanted && setLast({ key, messages: [messageOf(error)], isGood: false }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return { ...last, isGood: last.isGood && last.key === key };
}
