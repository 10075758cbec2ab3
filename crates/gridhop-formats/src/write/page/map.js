"use strict";
const data = JSON.parse(document.getElementById("data").textContent);

/** The map: draws the plan on a canvas, and pans and zooms it. */
class MapView {
  static colours = { walk: "#1463d6", jump: "#d9560b", stay: "#8b3fc7", other: "#aab3c4", ink: "#1d2433", glow: "#ffd43b", ground: "#f7f8fa" };

  /** @param {HTMLCanvasElement} canvas @param {Set<number>} ticked rows @param {(afterLegs: number) => void} onPick */
  constructor(canvas, ticked, onPick) {
    Object.assign(this, { canvas, ticked, onPick, pen: canvas.getContext("2d"), layer: 0, chosen: -1, x: 0, y: 0, scale: 0 });
    this.ySign = data.yUp ? -1 : 1;
    this.crowded = data.legs.filter((leg) => leg.jump).length > 60;
    this.images = data.layers.map(({ walls }) => walls && Object.assign(new Image(), { src: walls[2], onload: () => this.redraw() }));
    new ResizeObserver(() => (this.scale ? this.redraw() : this.showLayer(0))).observe(canvas);
    this.listen();
  }

  get width() { return this.canvas.clientWidth; }
  get height() { return this.canvas.clientHeight; }
  px(x) { return (x - this.x) * this.scale + this.halfWidth; }
  py(y) { return (y - this.y) * this.scale * this.ySign + this.halfHeight; }
  sees(x, y, margin = 20) { return x > -margin && y > -margin && x < 2 * this.halfWidth + margin && y < 2 * this.halfHeight + margin; }

  /** Fits the spots that lie on `layer`, and zooms in no further than `closest`. */
  fit(layer, spots, padding, closest) {
    const [low, high] = [[Infinity, Infinity], [-Infinity, -Infinity]];
    for (const spot of spots.filter((spot) => spot[2] === layer)) {
      for (const axis of [0, 1]) [low[axis], high[axis]] = [Math.min(low[axis], spot[axis]), Math.max(high[axis], spot[axis])];
    }
    if (low[0] > high[0]) low.fill(0), high.fill(0);
    const scale = Math.min((this.width * (1 - padding)) / (high[0] - low[0]), (this.height * (1 - padding)) / (high[1] - low[1]), closest);
    Object.assign(this, { layer, scale: Number.isFinite(scale) ? scale : 20, x: (low[0] + high[0]) / 2, y: (low[1] + high[1]) / 2 });
    document.getElementById("layer").value = layer;
    this.redraw();
  }

  showLayer(layer) {
    const route = [...data.legs.flatMap((leg) => leg.points), ...data.stops.map((stop) => stop.at)].filter((at) => at[2] === layer);
    // What is left out is shown too, as far as the route would not be lost in it.
    const distance = (at) => (route.length ? Math.hypot(at[0] - route[0][0], at[1] - route[0][1]) : 0);
    const reach = 3 * route.reduce((most, at) => Math.max(most, distance(at)), 0) || Infinity;
    const near = data.leftOut.flatMap(({ at }) => (at && distance(at) <= reach ? [at] : []));
    this.fit(layer, [...route, ...near], 0.16, Infinity);
  }

  /** Shows a leg with enough of its neighbours to find one's bearings; -1 is the start. */
  choose(index) {
    this.chosen = index;
    const spots = data.legs[index]?.points ?? data.stops.slice(0, 1).map((stop) => stop.at);
    const layer = spots.at(-1)?.[2] ?? 0;
    const near = data.legs.slice(Math.max(index - 2, 0), index + 3).filter((leg) => !leg.jump).flatMap((leg) => leg.points);
    this.fit(layer, [...spots, ...near], 0.2, Infinity);
    this.fit(layer, spots, 0.4, this.scale * 4);
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = Math.min(Math.max(this.scale * factor, 1e-12), 1e6);
    this.x += (x - this.width / 2) * (1 / this.scale - 1 / scale);
    this.y += (y - this.height / 2) * (1 / this.scale - 1 / scale) * this.ySign;
    this.scale = scale;
    this.redraw();
  }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= (dy / this.scale) * this.ySign;
    this.redraw();
  }

  listen() {
    const { canvas } = this;
    const fingers = new Map();
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
      dragged = 0;
    };
    canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
      if (!fingers.has(pointerId)) return;
      const [oldX, oldY] = fingers.get(pointerId);
      const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
      fingers.set(pointerId, [x, y]);
      dragged += Math.hypot(x - oldX, y - oldY);
      this.pan((x - oldX) / fingers.size, (y - oldY) / fingers.size);
      const spread = (atX, atY) => Math.hypot(atX - other[0], atY - other[1]) + 1;
      if (other) this.zoom(spread(x, y) / spread(oldX, oldY), (x + other[0]) / 2, (y + other[1]) / 2);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
    canvas.onclick = ({ offsetX, offsetY }) => {
      const gap = ({ at }) => (at[2] === this.layer ? Math.hypot(this.px(at[0]) - offsetX, this.py(at[1]) - offsetY) : Infinity);
      const stop = data.stops.reduce((best, stop) => (gap(stop) < gap(best) ? stop : best), data.stops[0]);
      if (dragged < 5 && stop && gap(stop) < 16) this.onPick(stop.afterLegs);
    };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
    }, { passive: false });
    const keys = {
      ArrowLeft: () => this.pan(60, 0), ArrowRight: () => this.pan(-60, 0), ArrowUp: () => this.pan(0, 60), ArrowDown: () => this.pan(0, -60),
      "+": () => this.zoom(1.5), "=": () => this.zoom(1.5), "-": () => this.zoom(1 / 1.5), 0: () => this.showLayer(this.layer),
    };
    canvas.onkeydown = (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      keys[event.key]();
    };
  }

  /** Draws once in the next frame, however often it is asked to. */
  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  draw() {
    const { canvas, pen } = this;
    [this.halfWidth, this.halfHeight] = [this.width / 2, this.height / 2];
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = "round";
    this.drawBackground(data.layers[this.layer]);
    this.drawLeftOut();
    const { walk, jump, glow } = MapView.colours;
    const chosen = data.legs[this.chosen];
    if (chosen) this.drawLegs([chosen], glow, 11, false);
    pen.setLineDash(this.crowded ? [] : [6, 4]);
    this.drawLegs(data.legs.filter((leg) => leg.jump), this.crowded ? jump + "38" : jump, this.crowded ? 1 : 1.8, !this.crowded);
    pen.setLineDash([6, 4]);
    if (chosen?.jump) this.drawLegs([chosen], jump, 2.5, true);
    pen.setLineDash([]);
    this.drawLegs(data.legs.filter((leg) => !leg.jump && !leg.stay), walk, 2.5, true);
    this.drawLegs(data.legs.filter((leg) => leg.stay), MapView.colours.stay, 2.5, true);
    this.drawRings();
    this.drawArrivals();
    this.drawStops();
    this.drawScale();
  }

  drawBackground({ walls, ends, links }) {
    const { pen } = this;
    pen.fillStyle = pen.strokeStyle = MapView.colours.other;
    if (walls) {
      const [[left, first], [columns, rows]] = walls;
      const box = [this.px(left - 0.5), this.py(first - 0.5 + (data.yUp ? rows : 0)), columns * this.scale, rows * this.scale];
      pen.imageSmoothingEnabled = this.scale < 1;
      if (this.images[this.layer].complete) pen.drawImage(this.images[this.layer], ...box);
      pen.strokeRect(...box);
    }
    for (let i = 0; i < ends.length; i += 2) {
      const [x, y] = [this.px(ends[i]), this.py(ends[i + 1])];
      if (this.sees(x, y)) pen.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
    // Lines help only while they are few.
    let lines = 0;
    pen.beginPath();
    for (let i = 0; i < links.length && lines <= 60; i += 4) {
      const [x1, y1, x2, y2] = [this.px(links[i]), this.py(links[i + 1]), this.px(links[i + 2]), this.py(links[i + 3])];
      if (this.sees(x1, y1) && this.sees(x2, y2)) pen.moveTo(x1, y1), pen.lineTo(x2, y2), lines++;
    }
    if (lines <= 60) pen.stroke();
  }

  drawLeftOut() {
    const { pen } = this;
    const seen = data.leftOut.filter(({ at }) => at?.[2] === this.layer)
      .map(({ at, name }) => [this.px(at[0]), this.py(at[1]), name]).filter(([x, y]) => this.sees(x, y));
    const room = (this.width * this.height) / (seen.length + data.stops.length);
    const radius = room < 3000 ? 2 : 4;
    Object.assign(pen, { globalAlpha: 0.4, strokeStyle: MapView.colours.walk, lineWidth: 1.4 });
    pen.beginPath();
    for (const [x, y] of seen) pen.moveTo(x + radius, y), pen.arc(x, y, radius, 0, 7);
    pen.stroke();
    if ((this.width * this.height) / seen.length > 12000) for (const [x, y, name] of seen) this.write(name, x + 8, y + 4);
    pen.globalAlpha = 1;
  }

  drawLegs(legs, colour, width, withArrows) {
    const { pen } = this;
    const arrows = new Path2D();
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width });
    pen.beginPath();
    for (const { points, jump } of legs) {
      if (points[0][2] !== this.layer || points.at(-1)[2] !== this.layer) continue;
      for (let i = 1; i < points.length; i++) {
        const [x1, y1, x2, y2] = [this.px(points[i - 1][0]), this.py(points[i - 1][1]), this.px(points[i][0]), this.py(points[i][1])];
        const length = Math.hypot(x2 - x1, y2 - y1);
        // A dashed line that is millions of pixels long would take seconds to draw.
        if (!this.sees(x1, y1, length + 20) || (jump && length > 20000)) continue;
        const bent = (bend) => [(x1 + x2) / 2 + (jump ? bend : 0) * (y2 - y1), (y1 + y2) / 2 - (jump ? bend : 0) * (x2 - x1)];
        pen.moveTo(x1, y1);
        if (jump) pen.quadraticCurveTo(...bent(0.12), x2, y2);
        else pen.lineTo(x2, y2);
        if (!withArrows || length < 40) continue;
        const [[x, y], cos, sin] = [bent(0.06), (x2 - x1) / length, (y2 - y1) / length];
        arrows.moveTo(x + 6 * cos, y + 6 * sin);
        for (const side of [4.5, -4.5]) arrows.lineTo(x - 4 * cos - side * sin, y - 4 * sin + side * cos);
      }
    }
    pen.stroke();
    pen.fill(arrows);
  }

  /** Around both ends of each stay, and around what is unlocked; dashed if that takes a detour. */
  drawRings() {
    const { pen } = this;
    const { jump, stay } = MapView.colours;
    const stays = data.legs.filter((leg) => leg.stay).flatMap((leg) => leg.points.map((at) => [at, 13, stay, false]));
    const rings = [...stays, ...data.unlocks.map(([at, isDetour]) => [at, 16, jump, isDetour])]
      .filter(([at]) => at[2] === this.layer && this.sees(this.px(at[0]), this.py(at[1])));
    const size = (this.width * this.height) / rings.length < 3000 ? 0.3 : 1;
    for (const [at, radius, colour, isDashed] of rings) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
      pen.setLineDash(isDashed ? [3, 3] : []);
      pen.beginPath();
      pen.arc(this.px(at[0]), this.py(at[1]), radius * size, 0, 7);
      pen.stroke();
    }
    pen.setLineDash([]);
  }

  drawArrivals() {
    const { pen } = this;
    for (const { points: [from, to] } of data.legs.filter((leg) => leg.jump)) {
      for (const [spot, other, size, word] of [[from, to, 3, "to"], [to, from, 6, "from"]]) {
        const [x, y] = [this.px(spot[0]), this.py(spot[1])];
        if (spot[2] !== this.layer || !this.sees(x, y)) continue;
        pen.fillStyle = MapView.colours.jump;
        pen.fill(new Path2D(`M${x} ${y - size}l${size} ${size}l${-size} ${size}l${-size} ${-size}z`));
        if (other[2] !== this.layer) this.write(`${word} ${data.layers[other[2]].name}`, x + 10, y + 14);
      }
    }
  }

  drawStops() {
    const { pen } = this;
    const { walk, ink, other } = MapView.colours;
    const seen = data.stops.map((stop) => [stop, this.px(stop.at[0]), this.py(stop.at[1])])
      .filter(([stop, x, y]) => stop.at[2] === this.layer && this.sees(x, y)).reverse();
    const room = (this.width * this.height) / seen.length;
    const isChosen = (stop) => stop.afterLegs === this.chosen + 1;
    for (const [stop, x, y] of [...seen.filter(([stop]) => !isChosen(stop)), ...seen.filter(([stop]) => isChosen(stop))]) {
      const [isTarget, done] = [stop.row !== null, this.ticked.has(stop.row)];
      if (isTarget && room < 3000 && !isChosen(stop)) {
        pen.fillStyle = done ? other : ink;
        pen.fillRect(x - 2, y - 2, 4, 4);
        continue;
      }
      pen.beginPath();
      pen.arc(x, y, 7 + 1.7 * Math.max(stop.badge.length, 2), 0, 7);
      pen.fillStyle = isTarget ? (done ? "#dde1e9" : "#fff") : stop.badge === "S" ? "#15803d" : ink;
      Object.assign(pen, { strokeStyle: isTarget ? (done ? other : walk) : "#fff", lineWidth: 1.5 });
      pen.fill();
      pen.stroke();
      Object.assign(pen, { fillStyle: isTarget ? ink : "#fff", font: "600 10px system-ui, sans-serif", textAlign: "center" });
      pen.fillText(done ? "✓" : stop.badge, x, y + 3.5);
      if (!isTarget || room > 12000 || isChosen(stop)) this.write(stop.name, x + 15, y + 4);
    }
  }

  drawScale() {
    const { pen } = this;
    const power = 10 ** Math.floor(Math.log10(90 / this.scale));
    const distance = [5, 2, 1].map((digit) => digit * power).find((distance) => distance * this.scale <= 90) ?? power;
    Object.assign(pen, { strokeStyle: MapView.colours.ink, lineWidth: 1.5 });
    pen.stroke(new Path2D(`M12 ${this.height - 15}v5h${distance * this.scale}v-5`));
    this.write(String(Number(distance.toPrecision(1))), 14, this.height - 20);
  }

  write(text, x, y) {
    const { ground, ink } = MapView.colours;
    Object.assign(this.pen, { font: "12px system-ui, sans-serif", textAlign: "left", strokeStyle: ground, fillStyle: ink, lineWidth: 3 });
    this.pen.strokeText(text, x, y);
    this.pen.fillText(text, x, y);
  }
}
