import { tourTsplib } from "../engine";
import { readOptions } from "./calls";
import { fileName } from "./disk";
import type { SearchOptions } from "./options";
import { Plan } from "./plan";
import { SEARCH_KEYWORDS, search } from "./settings";

/** The best order for a TSPLIB file: TSP, ATSP, SOP, GTSP, AGTSP or OP. */
export function tour_tsplib(file: string, options?: SearchOptions): Plan {
  const [given, host] = readOptions(options, "tour_tsplib", SEARCH_KEYWORDS);
  return Plan.of(() => tourTsplib(fileName(file, "file"), search(given), host));
}
