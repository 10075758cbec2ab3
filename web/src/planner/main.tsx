// The planner page. Imports go one way: ui, map, state, solver, files, project.

import "leaflet/dist/leaflet.css";
import "../../../crates/gridhop-formats/src/write/page/shared/shared.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/map.css";
import { render } from "preact";
import { example } from "./files/example";
import { reader } from "./solver/client";
import { keepWork, storedWork } from "./state/keeping";
import { keepPlanning } from "./state/planning";
import { adopt } from "./state/work";
import { App } from "./ui/app";
import { listenToPage } from "./ui/page-events";

// The worker starts while the stored work is read.
reader();
void storedWork().then((stored) => {
  adopt(stored ?? example());
  keepPlanning();
  keepWork(stored);
  listenToPage();
  render(<App />, document.getElementById("app") as HTMLElement);
});
