
/* The list of legs, and the ticks. Row 0 is the start, and row n is leg n. */
const byId = (id) => document.getElementById(id);
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const targets = data.stops.filter((stop) => stop.row !== null);
const candidates = [...targets, ...data.leftOut];
// The same targets keep their ticks when their order is planned again.
const hashOf = (text) => [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.codePointAt(0)) | 0, 0);
const storageKey = `gridhop-ticks-${candidates.reduce((sum, stop) => (sum + hashOf(stop.row + (stop.ownLabel ?? stop.label))) | 0, 0)}`;
/** Storage may be switched off; the ticks then last as long as the page. */
const withStorage = (use) => {
  try { return use(localStorage); } catch { return null; }
};
const ticked = new Set(withStorage((storage) => JSON.parse(storage.getItem(storageKey))));
const map = new MapView(byId("map"), ticked, (row) => choose(row, false));

const start = { text: `Start at ${data.stops[0]?.label ?? "any place"}${data.startNotes}` };
const rows = [start, ...data.legs].map((leg, number) => {
  const button = make("button", { tabIndex: number ? -1 : 0, onclick: () => choose(number, true) },
    make("span", { className: "number" }, number ? `${number}.` : ""), make("span", {}, leg.text));
  if (number) button.append(make("small", {}, `cost ${leg.cost} · total ${leg.total}`));
  return make("li", { className: number ? (leg.jump ? "jump" : leg.stay ? "stay" : "walk") : "start" }, button);
});
const boxes = targets.map((stop) => {
  const box = make("input", { type: "checkbox", tabIndex: -1, ariaLabel: `Target ${stop.badge}, ${stop.label}` });
  box.onchange = () => tick([stop], box.checked);
  const row = rows[stop.afterLegs];
  row.append(make("label", { title: stop.label }, box, stop.badge, row.children.length > 1 ? ` ${stop.name}` : ""));
  return box;
});
let current = 0;

/** Only the current row takes part in tabbing, so that one Tab leaves the list. */
function markCurrent(isCurrent, isChosen) {
  rows[current].classList.toggle("chosen", isChosen);
  rows[current].firstChild.ariaCurrent = isChosen ? "step" : null;
  for (const control of rows[current].querySelectorAll("button, input")) control.tabIndex = isCurrent ? 0 : -1;
}

function choose(number, moveMap) {
  markCurrent(false, false);
  current = Math.min(Math.max(number, 0), rows.length - 1);
  markCurrent(true, true);
  rows[current].scrollIntoView({ block: "nearest" });
  rows[current].firstChild.focus();
  if (moveMap) map.choose(current - 1);
  else Object.assign(map, { chosen: current - 1 }).redraw();
}

function tick(stops, isTicked) {
  for (const { row } of stops) isTicked ? ticked.add(row) : ticked.delete(row);
  if (stops.length) withStorage((storage) => storage.setItem(storageKey, JSON.stringify([...ticked])));
  const unfinished = new Set(targets.filter((stop) => !ticked.has(stop.row)).map((stop) => stop.afterLegs));
  targets.forEach((stop, place) => {
    boxes[place].checked = ticked.has(stop.row);
    rows[stop.afterLegs].classList.toggle("done", !unfinished.has(stop.afterLegs));
  });
  byId("count").textContent = `${targets.filter((stop) => ticked.has(stop.row)).length} of ${targets.length} ticked off`;
  map.redraw();
}

byId("legs").onkeydown = (event) => {
  const moves = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: rows.length - 1 };
  const here = targets.filter((stop) => stop.afterLegs === current);
  if (event.ctrlKey || event.metaKey) return;
  if (event.key in moves) choose(moves[event.key], true);
  else if (event.key.toLowerCase() === "x") tick(here, !here.every((stop) => ticked.has(stop.row)));
  else return;
  event.preventDefault();
};
byId("next").onclick = () => {
  const next = targets.findIndex((stop) => !ticked.has(stop.row));
  // The first leg towards that target, which may be a teleport.
  choose(next < 0 ? rows.length : Math.min((targets[next - 1]?.afterLegs ?? 0) + 1, targets[next].afterLegs), true);
};
byId("clear").onclick = () => confirm("Clear all ticks?") && tick(candidates, false);
byId("save").onclick = () => {
  const names = candidates.filter((stop) => ticked.has(stop.row) && stop.name).map((stop) => `${stop.name}\n`);
  make("a", { download: "collected.txt", href: URL.createObjectURL(new Blob(names, { type: "text/plain" })) }).click();
};
byId("zoom-in").onclick = () => map.zoom(1.6);
byId("zoom-out").onclick = () => map.zoom(1 / 1.6);
byId("fit").onclick = () => map.showLayer(map.layer);
byId("layer").onchange = (event) => map.showLayer(Number(event.target.value));

document.title = byId("title").textContent = data.title;
byId("verdict").textContent = data.summary[0];
byId("totals").textContent = data.summary.slice(1).join(" ");
data.layers.forEach((layer, place) => byId("layer").add(new Option(layer.name, place)));
byId("layer").hidden = data.layers.length < 2;
byId("legend").querySelector(".stay").hidden = !data.legs.some((leg) => leg.stay);
byId("legend").querySelector(".unlock").hidden = !data.unlocks.some(([, isDetour]) => !isDetour);
byId("legend").querySelector(".detour").hidden = !data.unlocks.some(([, isDetour]) => isDetour);
byId("legend").querySelector(".left-out").hidden = !data.leftOut.some(({ at }) => at);
byId("ticks").hidden = !targets.length;
for (const row of rows) byId("legs").append(row);
markCurrent(true, false);
tick([], false);
