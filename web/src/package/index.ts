export type { Progress } from "../engine/host";
export type { Leg, Point, Teleport, Unlock } from "../engine/report";
export type { Cell } from "./cell";
export { InputError, Stopped } from "./errors";
export { Field } from "./field";
export type {
  FilterOptions,
  GoalOptions,
  JobOptions,
  Link,
  Place,
  Query,
  ReachOptions,
  RouteOptions,
  SearchOptions,
  Stop,
  Target,
  TourOptions,
  WorldOptions,
} from "./options";
export { Plan } from "./plan";
export { Reach } from "./reach";
export { tour_tsplib } from "./tsplib";
export { World } from "./world";
