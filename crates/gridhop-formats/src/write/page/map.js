const data = upgraded(JSON.parse(document.getElementById("data").textContent));

/** The map: draws the plan on a canvas, and pans and zooms it. */
class MapView {
  /** @param {HTMLCanvasElement} canvas @param {Ticks} ticked @param {(afterLegs: number) => void} onPick */
  constructor(canvas, ticked, onPick) {
    Object.assign(this, { canvas, ticked, onPick, layer: "all", chosen: -1, x: 0, y: 0, scale: 0 });
    this.painter = new Painter(() => this.redraw());
    this.floors = arrange(data, this.layer, this.width / this.height);
    new ResizeObserver(() => (this.scale ? this.redraw() : this.chosen < 0 ? this.showLayer(this.layer) : this.choose(this.chosen))).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.redraw();
    this.listen();
  }

  get width() { return this.canvas.clientWidth; }
  get height() { return this.canvas.clientHeight; }
  px(x) { return (x - this.x) * this.scale + this.width / 2; }
  py(y) { return (y - this.y) * this.scale + this.height / 2; }

  fit({ left, top, right, bottom }) {
    const room = (side, margin) => Math.max(side - margin, side / 2);
    const scale = Math.min(room(this.width, 44) / (right - left), room(this.height, 72) / (bottom - top));
    Object.assign(this, { scale, x: (left + right) / 2, y: (top + bottom) / 2 });
    this.redraw();
  }

  showLayer(layer) {
    Object.assign(this, { layer, floors: arrange(data, layer, this.width / this.height) });
    document.getElementById("layer").value = layer;
    this.fit(boxOfAll(data, this.floors));
  }

  choose(row) {
    this.chosen = row;
    if (this.layer !== "all") this.showLayer(layerOfRow(data, row));
    this.fit(boxOfRow(data, this.floors, row));
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = Math.min(Math.max(this.scale * factor, 1e-12), 1e6);
    this.x += (x - this.width / 2) * (1 / this.scale - 1 / scale);
    this.y += (y - this.height / 2) * (1 / this.scale - 1 / scale);
    this.scale = scale;
    this.redraw();
  }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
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
      const gap = ({ at }) => {
        const point = toPlane(this.floors, at);
        return point ? Math.hypot(this.px(point[0]) - offsetX, this.py(point[1]) - offsetY) : Infinity;
      };
      const stop = data.stops.reduce((best, stop) => (gap(stop) < gap(best) ? stop : best), data.stops[0]);
      if (dragged < 5 && stop && gap(stop) < 22) this.onPick(stop.afterLegs);
    };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
    }, { passive: false });
    const keys = {
      ArrowLeft: () => this.pan(60, 0), ArrowRight: () => this.pan(-60, 0), ArrowUp: () => this.pan(0, 60), ArrowDown: () => this.pan(0, -60),
      "+": () => this.zoom(1.5), "=": () => this.zoom(1.5), "-": () => this.zoom(1 / 1.5), 0: () => this.showLayer("all"),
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
    this.painter.paint(this.canvas, this, { view: data, floors: this.floors, ticks: this.ticked, chosen: this.chosen });
  }
}
