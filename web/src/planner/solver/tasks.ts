// What a worker does. It holds one scene at a time.

import { cell_keys, draft_tsplib, list_rows, preview_rows, world_entries } from "../../../generated/gridhop";
import {
  Answer,
  call,
  type Host,
  type Message,
  memoryFiles,
  type ReachAnswer,
  requestJson,
  Scene,
  type Search,
  startEngine,
} from "../../engine/index";
import type { JobQuestion, JobWorld } from "../project/job";
import { type Listing, MOST_ROWS } from "../project/lists";
import { type ListKind, type NamedBytes, type Options, textOf, textsOf } from "../project/model";
import type { Layer } from "../viewer";
import { compile } from "./compile";
import { warmUp } from "./warm-up";

export interface ListRequest {
  /** With its sheet, if it has one. */
  file: string;
  kind: ListKind;
  settings: Options;
  holds_links: boolean;
}

export interface Preview {
  sheets: string[];
  sources: string[];
  rows: string[][];
}

export interface Ground {
  layers: Layer[];
  /** By file, the rows of the teleports that no rule drops. */
  live: [file: string, rows: number[]][];
}

/** What a worker says while it is busy. A draft is the text of a `Result`. */
export type News = { draft: string } | { share: number } | { warning: Message };

const tell = (news: News) => postMessage({ news });

function hostWith(files: NamedBytes[]): Host {
  return {
    files: memoryFiles(files.map(({ name, bytes }) => [name, bytes])),
    warn: (warning) => tell({ warning }),
    progress: ({ done, total, prepared }) => total > 1 && tell({ share: prepared ?? done / total }),
  };
}

const PREPARING_MS = 3000;

let loaded: { scene: Scene; host: Host; hasMap: boolean } | undefined;

function searchOf(flags: Options): Search {
  return { time_limit: Number(flags.time_limit ?? 10), seed: Number(flags.seed ?? 0) };
}

function answerOf({ kind, flags, rules }: JobQuestion, scene: Scene, host: Host): Answer | ReachAnswer {
  const [start, to] = [textOf(flags, "from"), textOf(flags, "to")];
  const filter = { only: textsOf(flags, "only"), skip: textsOf(flags, "skip") };
  const drafts = { receive: (draft: string) => tell({ draft }) };
  if (kind === "route")
    return scene.route({ start, to, via: textsOf(flags, "via"), closest: flags.closest === true }, host);
  if (kind === "nearest")
    return scene.nearest({ start, goals: { file: textOf(flags, "nearest") }, filter }, host);
  if (kind === "reach") {
    const targets = textsOf(flags, "targets").map((file) => ({ file }));
    return scene.reach(
      { start, within: textOf(flags, "within"), targets, cells: flags.cells === true, filter },
      host,
    );
  }
  const search = searchOf(flags);
  if (kind === "tsplib") {
    return new Answer(
      call(host, (lent) => draft_tsplib(textOf(flags, "tsplib"), requestJson(search), lent, drafts)),
    );
  }
  const ends = { start: start || undefined, to: to || undefined, return_to_start: flags.return === true };
  const request = requestJson({ ...ends, filter, rules, search });
  return new Answer(scene.use(host, (native, lent) => native.draft_tour(request, lent, drafts)));
}

export const tasks = {
  /** Gives the module, for other workers to start from. */
  async start(solver: string | WebAssembly.Module): Promise<WebAssembly.Module> {
    const module = typeof solver === "string" ? await compile(solver) : solver;
    startEngine(module);
    return module;
  },

  warmUp,

  preview(file: NamedBytes, request: ListRequest): Preview {
    return JSON.parse(call(hostWith([file]), (lent) => preview_rows(requestJson(request), lent)));
  },

  list(file: NamedBytes, request: ListRequest): Omit<Listing, "warnings"> {
    return JSON.parse(call(hostWith([file]), (lent) => list_rows(requestJson(request), MOST_ROWS, lent)));
  },

  worldEntries(file: NamedBytes): Options {
    return JSON.parse(call(hostWith([file]), (lent) => world_entries(file.name, lent)));
  },

  /** The first few letters, tiles or colours of the map that `settings` name. */
  cellKeys(file: NamedBytes, settings: Options): string[] {
    return JSON.parse(call(hostWith([file]), (lent) => cell_keys(requestJson(settings), lent)));
  },

  /** Whether the settings load, leaving the worker's own scene as it is. */
  tryOut(file: NamedBytes, settings: Options): void {
    new Scene({ settings }, hostWith([file])).free();
  },

  load({ files, settings, targets }: JobWorld): void {
    loaded?.scene.free();
    loaded = undefined;
    const host = hostWith(files);
    const hasMap = Array.isArray(settings.map) && settings.map.length > 0;
    loaded = { scene: new Scene({ settings, targets }, host), host, hasMap };
  },

  /** A drag never repays the seconds that tables can take. What is finished before them is kept. */
  prepare(): void {
    const due = performance.now() + PREPARING_MS;
    let isLate = false;
    const progress = () => {
      isLate = performance.now() > due;
      return isLate;
    };
    try {
      if (loaded?.hasMap) loaded.scene.prepare({ progress });
      else loaded?.scene.prepareForChanges();
    } catch (error) {
      if (!isLate) throw error;
    }
  },

  ground(): Ground {
    return JSON.parse(loaded?.scene.use({}, (native) => native.ground(MOST_ROWS)) ?? "");
  },

  /** The text of a `Result`. A sketch lacks what is too slow for each frame of a drag. */
  ask(question: JobQuestion, isSketch: boolean): string {
    if (!loaded) throw new Error("no world is loaded");
    const { scene, host } = loaded;
    if (question.kind === "queries") {
      return scene.use(host, (native, lent) =>
        native.result_of_queries(textOf(question.flags, "queries"), lent),
      );
    }
    const answer = answerOf(question, scene, host);
    try {
      return answer.result(isSketch);
    } finally {
      answer.free();
    }
  },
};

export type Tasks = typeof tasks;
