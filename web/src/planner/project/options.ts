// Every option of `route`, `reach` and `tour`, in plain words. Values are kept as typed, and the readers check them.

import { type Kind, type Options, type OptionValue, type Question, textsOf } from "./model";

export type Control =
  "flag" | "text" | "number" | "whole" | "lines" | readonly (readonly [value: string, words: string])[];

export interface Option {
  keyword: string;
  label: string;
  control: Control;
  /** The default, or an example. */
  placeholder?: string;
  help?: string;
}

export interface OptionGroup {
  title: string;
  /** A world's settings, a tour's rules, or what only a command has. */
  owner: "world" | "tour" | "command";
  isRare: boolean;
  options: Option[];
}

const WORDS = "A name, a tag or a place on each line.";

function option(
  keyword: string,
  label: string,
  control: Control,
  placeholder?: string,
  help?: string,
): Option {
  return { keyword, label, control, placeholder, help };
}

const MOVES = [
  ["", "In 4 directions"],
  ["octile", "In 8 directions; a diagonal step is longer"],
  ["king", "In 8 directions; all steps are alike"],
  ["diagonal", "Only diagonally"],
  ["straight", "In straight lines, at any angle"],
] as const;

const DECIMAL_MARKS = [
  ["", "Tell from the file"],
  ["point", "Point, as in 1.5"],
  ["comma", "Comma, as in 1,5"],
] as const;

export const OPTION_GROUPS: OptionGroup[] = [
  {
    title: "Getting around",
    owner: "world",
    isRare: false,
    options: [
      option("moves", "How you move", MOVES),
      option("speed", "Walking speed", "text", "1", "A walk costs its length divided by this."),
      option("teleport_cost", "Cost of a teleport", "text", "10", "For those that state none."),
      option("clock", "Costs are seconds", "flag"),
      option("y_up", "North is where y is greatest", "flag"),
    ],
  },
  {
    title: "Rules of a tour",
    owner: "tour",
    isRare: false,
    options: [
      option("unlock_on_visit", "Fast travel only to places I have been", "flag"),
      option("any", "Visit only this many", "text", "all", "Whichever targets are cheapest."),
      option("budget", "Spend at most", "text", "no limit", "A cost or h:mm:ss. It then scores all it can."),
    ],
  },
  {
    title: "Routes and ranges",
    owner: "command",
    isRare: false,
    options: [
      option("closest", "If there is no way, go as close as I can", "flag"),
      option("within", "Spend at most", "text", "", "A cost, or h:mm:ss."),
    ],
  },
  {
    title: "More rules of a tour",
    owner: "tour",
    isRare: true,
    options: [
      option("first", "Visit first", "lines", "", WORDS),
      option("required", "Never leave out", "lines", "", WORDS),
      option("in_order", "Keep the order of the list", "flag"),
      option("either_way", "A visit that ends elsewhere may be done backwards", "flag"),
    ],
  },
  {
    title: "Rules for teleports",
    owner: "world",
    isRare: true,
    options: [
      option("avoid", "Never use", "lines", "", WORDS),
      option("penalty", "Extra costs", "lines", "dark=30", "A name, a tag or a place, = and a cost."),
      option("one_way", "Links that lead only one way", "lines", "", WORDS),
      option("no_fast_travel", "Floors without fast travel", "lines", "cave", 'The unnamed floor is "".'),
      option("link", "More two-way links", "lines", "1,1:18,20=10", "Two places, and perhaps a cost."),
      option("one_way_link", "More one-way links", "lines", "1,1:18,20=10"),
    ],
  },
  {
    title: "Walls and terrain",
    owner: "world",
    isRare: true,
    options: [
      option(
        "cell",
        "What cells mean",
        "lines",
        "~=3",
        "A letter, a tile, #rrggbb or *; then =wall, or = and a cost. 1 is plain ground.",
      ),
      option(
        "step",
        "My own steps on maps",
        "lines",
        "1,2",
        "A knight's is 1,2. With a length: 1,1=1.5. Each works in every direction.",
      ),
      option("map_origin", "Top left cell", "lines", "0,0", "For one floor, write cave=0,0."),
      option("open_layer", "Floors without walls", "lines", "sky", 'The unnamed floor is "".'),
      option("cut_corners", "Diagonal steps may cut corners", "flag"),
    ],
  },
  {
    title: "How files are written",
    owner: "world",
    isRare: true,
    options: [
      option("column", "Columns", "lines", "x=lng", "For the file chests.csv alone, write chests:x=lng."),
      option("axes", "Ground axes", "lines", "x,z", "Here and below, chests=x,z is for that file alone."),
      option("header", "Titles for a file without them", "lines", "x,y,name"),
      option("separator", "Separator", "lines", "space"),
      option("encoding", "Encoding", "lines", "windows-1252"),
      option("decimal_mark", "Decimal mark", DECIMAL_MARKS),
    ],
  },
  {
    title: "Searching",
    owner: "command",
    isRare: true,
    options: [
      option("only", "Only these targets", "lines", "", WORDS),
      option("time_limit", "Seconds to search", "number", "10", "A proof ends it sooner."),
      option("seed", "Seed of the random choices", "whole", "0"),
    ],
  },
];

export const OPTIONS = new Map(
  OPTION_GROUPS.flatMap(({ options }) => options.map((own) => [own.keyword, own])),
);

export function optionOf(keyword: string): Option {
  const found = OPTIONS.get(keyword);
  if (!found) throw new Error(`there is no option ${keyword}`);
  return found;
}

/** Those that are asked by pointing. */
export const PLACE_LABELS = new Map([
  ["from", "Start"],
  ["to", "End"],
  ["via", "On the way"],
  ["return", "Return to the start"],
]);

/** Whether a range is of the targets, and not of the cells. */
export const OF_TARGETS = "range_of_targets";

export const KIND_WORDS: Record<Kind, { label: string; noun: string }> = {
  targets: { label: "Targets to visit", noun: "target" },
  teleports: { label: "Teleports, from one place to another", noun: "link" },
  waypoints: { label: "Waypoints, reached from anywhere", noun: "waypoint" },
  stations: { label: "Stations of one network", noun: "station" },
  places: { label: "Named places", noun: "place" },
  nearest: { label: "Goals, of which the nearest will do", noun: "goal" },
  queries: { label: "Trips, for a table of their costs", noun: "trip" },
  map: { label: "Walls and terrain", noun: "map" },
  unlocked: { label: "Names of unlocked waypoints and stations", noun: "name" },
  skip: { label: "Names of collected targets", noun: "name" },
  costs: { label: "My own costs between the targets", noun: "table" },
  tsplib: { label: "A TSPLIB problem", noun: "problem" },
};

export const QUESTION_LABELS: Record<Question, string> = {
  tour: "Visit targets",
  route: "A to B",
  nearest: "Nearest",
  reach: "Range",
  queries: "Trips",
  tsplib: "TSPLIB",
  page: "Saved page",
};

export function keywordsOf(owner: OptionGroup["owner"]): string[] {
  const groups = OPTION_GROUPS.filter((group) => group.owner === owner);
  return groups.flatMap(({ options }) => options.map(({ keyword }) => keyword));
}

/** An empty or false value unsets it. */
export function withOption(options: Options, keyword: string, value: OptionValue): Options {
  const { [keyword]: _, ...others } = options;
  const isUnset = value === false || value === "" || (Array.isArray(value) && value.length === 0);
  return isUnset ? others : { ...others, [keyword]: value };
}

/** Takes a message's suggestion. */
export function withTried(options: Options, keyword: string, values: string[]): Options {
  const control = OPTIONS.get(keyword)?.control;
  if (control === "lines")
    return withOption(options, keyword, [...new Set([...textsOf(options, keyword), ...values])]);
  return withOption(options, keyword, control === "flag" || values[0]);
}
