// What the solver said. It is kept as text, which is quick to pass on and to store.

import * as v from "valibot";
import { upgraded, type View } from "../viewer";

export interface Result {
  /** Its layers have only their names, unless it is from a page. */
  view?: View;
  /** Why there is no way. */
  reason?: string;
  /** An order of TSPLIB's cities. */
  text?: string;
  csv?: string;
  isOptimal?: boolean;
  /** The bound over the cost, or the score over its bound. */
  certainty?: number | null;
}

export interface Answer {
  /** Of the job. */
  key: string;
  json: string;
  result: Result;
}

export function answerOf(key: string, json: string): Answer {
  return { key, json, result: JSON.parse(json) };
}

const spot = v.tuple([v.number(), v.number(), v.number()]);
const pair = v.tuple([v.number(), v.number()]);
const walls = v.tuple([pair, pair, v.pipe(v.string(), v.startsWith("data:image/"))]);
const [text, number, texts, numbers] = [v.string(), v.number(), v.array(v.string()), v.array(v.number())];

const key = v.array(v.object({ colour: v.pipe(text, v.hexColor()), meaning: text }));
const rangeSchema = v.pipe(
  v.object({
    key,
    patches: v.array(v.tuple([number, walls])),
    targets: v.array(v.object({ name: text, label: text, cost: text, shade: number, at: spot })),
  }),
  v.check(({ key, targets }) => targets.every(({ shade }) => shade in key)),
);

const viewSchema = v.object({
  title: text,
  summary: texts,
  layers: v.pipe(
    v.array(
      v.object({
        name: text,
        walls: v.nullable(walls),
        tiles: v.array(walls),
        terrain: v.optional(v.object({ key, whole: walls, closeUp: v.optional(walls) })),
        ends: numbers,
        links: numbers,
      }),
    ),
    v.nonEmpty(),
  ),
  legs: v.array(v.object({ text, cost: text, total: text, points: v.pipe(v.array(spot), v.minLength(2)) })),
  stops: v.array(v.object({ badge: text, name: text, label: text, at: spot, exit: spot, afterLegs: number })),
  unlocks: v.array(v.tuple([spot, v.boolean(), text, number])),
  leftOut: v.array(v.object({ name: text, label: text, at: v.nullable(spot) })),
  done: v.array(v.object({ label: text, row: number })),
  collected: texts,
  open: texts,
  missed: v.optional(v.object({ name: text, at: spot })),
  range: v.optional(rangeSchema),
});

/** For a view from outside. One that could not be shown would be stored, and fail again at each start. */
export function checkedView(data: unknown): View {
  const view = upgraded(data);
  if (!v.is(viewSchema, view as unknown)) throw new Error("its plan is damaged");
  return view;
}

const resultSchema = v.object({
  view: v.optional(v.pipe(v.unknown(), v.transform(checkedView))),
  reason: v.optional(text),
  text: v.optional(text),
  csv: v.optional(text),
  isOptimal: v.optional(v.boolean()),
  certainty: v.nullish(number),
});

export function checkedAnswer(key: string, json: string): Answer {
  return { key, json, result: v.parse(resultSchema, JSON.parse(json)) };
}
