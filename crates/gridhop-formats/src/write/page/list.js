
/* The list of legs, and the ticks. Row 0 is the start, and row n is leg n. */
const byId = (id) => document.getElementById(id);

const ticked = new Ticks(runOf(data), () => {
  follower.show(data, ticked);
  map.redraw();
});
const map = new MapView(byId("map"), ticked, (row) => {
  follower.choose(row);
  choose(row, false);
});
const follower = new Follower(byId("follower"), { onChoose: choose });

function choose(number, moveMap) {
  if (moveMap) map.choose(number);
  else Object.assign(map, { chosen: number }).redraw();
}

byId("zoom-in").onclick = () => map.zoom(1.6);
byId("zoom-out").onclick = () => map.zoom(1 / 1.6);
byId("fit").onclick = () => map.showLayer("all");
byId("layer").onchange = (event) => map.showLayer(event.target.value === "all" ? "all" : Number(event.target.value));
byId("key").onclick = () => (byId("key").ariaExpanded = byId("legend").classList.toggle("open"));

document.title = byId("title").textContent = data.title;
byId("verdict").textContent = data.summary[0];
byId("totals").textContent = data.summary.slice(1).join(" ");
data.layers.forEach((layer, place) => byId("layer").add(new Option(layer.name, place)));
byId("layer").hidden = data.layers.length < 2;
showLegend(byId("legend"), data);
follower.show(data, ticked);
if (data.range) byId("follower").replaceChildren(rangeList(data));
adoptOldTicks(data, ticked);
map.chosen = follower.chosen ?? -1;
