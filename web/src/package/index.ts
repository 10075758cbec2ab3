export type { Progress } from "../engine/host";
export type { Leg, Point, Teleport, Unlock } from "../engine/report";
export { InputError, Stopped } from "./errors";
export type {
  FilterOptions,
  JobOptions,
  Link,
  Place,
  Query,
  RouteOptions,
  SearchOptions,
  Stop,
  Target,
  TourOptions,
  WorldOptions,
} from "./options";
export { Plan } from "./plan";
export { tour_tsplib } from "./tsplib";
export { World } from "./world";
