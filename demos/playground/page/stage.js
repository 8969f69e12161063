import { element, setText, valueOf } from "./dom.js";

/** How near a pointer must come to a point, in pixels. */
const reach = 22;

/** The figure as something to touch: it turns pointers and keys into changes of the state. */
export class Stage {
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Pair | undefined} */
  #view;
  /** Among the points, followed by the handles of a guessed line. */
  #selected = -1;
  /** @type {((pixel: Pair) => void) | null} */
  #drag = null;
  #node = /** @type {HTMLElement} */ (element("stage"));
  #store;

  /** @param {import("./state.js").Store} store */
  constructor(store) {
    this.#store = store;
    this.#node.addEventListener("pointerdown", (event) => this.#press(event));
    this.#node.addEventListener("pointermove", (event) => this.#drag?.(this.#pixelOf(event)));
    this.#node.addEventListener("lostpointercapture", () => {
      this.#drag = null;
      store.change({});
    });
    this.#node.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#key(event))
        event.preventDefault();
    });
  }

  /** @param {Answer} answer */
  show(answer) {
    // The library escapes every name that it writes into a figure.
    if (answer.svg) element("figure").innerHTML = answer.svg;
    this.#frame = answer.frame ?? this.#frame;
    this.#view = answer.view;
    this.#markSelection();
  }

  add(at = this.#middle()) {
    const side = Number(element("side").value);
    this.#selected = this.#state.points.length;
    this.#store.change({ points: [...this.#state.points, { at: this.#written(at), side }] });
  }

  remove() {
    const points = this.#state.points.filter((_, index) => index !== this.#selected);
    this.#selected = -1;
    this.#store.change({ points });
  }

  relabel() {
    const point = this.#state.points[this.#selected];
    if (point) point.side = 1 - point.side;
    this.#store.change({});
  }

  get #state() {
    return this.#store.state;
  }

  get #isFlat() {
    return this.#state.names.length === 2 && !this.#view;
  }

  /** A power of ten, of which the window holds some units or some tens. */
  get #unit() {
    const [left, right] = this.#state.window;
    return 10 ** Math.floor(Math.log10((right - left) / 5));
  }

  /** @returns {number[][]} */
  #places() {
    const points = this.#state.points.map((point) => point.at.map(valueOf));
    return this.#state.mode === "guess" ? [...points, ...this.#state.line] : points;
  }

  #middle() {
    const [left, right, bottom, top] = this.#state.window;
    return this.#state.names.map(
      (_, column) => [(left + right) / 2, (bottom + top) / 2][column] ?? 0,
    );
  }

  /** @param {number[]} at */
  #written(at) {
    const step = this.#state.snap ? this.#unit : this.#unit / 100;
    return at.map((value) => String(Number((Math.round(value / step) * step).toPrecision(15))));
  }

  /** @param {PointerEvent} event @returns {Pair} */
  #pixelOf(event) {
    const box = this.#node.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** @param {number[]} at @param {Frame} frame @returns {Pair} */
  #toPixel([x, y], { origin, corner, scale }) {
    return [corner[0] + (x - origin[0]) * scale[0], corner[1] - (y - origin[1]) * scale[1]];
  }

  /** @param {Pair} pixel @param {Frame} frame */
  #toData([x, y], { origin, corner, scale }) {
    const inside = [
      Math.min(Math.max(x, corner[0]), this.#node.clientWidth - 22),
      Math.min(Math.max(y, 15), corner[1]),
    ];
    return [
      origin[0] + (inside[0] - corner[0]) / scale[0],
      origin[1] + (corner[1] - inside[1]) / scale[1],
    ];
  }

  /** @param {number[]} at @param {boolean} settled */
  #moveSelected(at, settled) {
    const { points, line } = this.#state;
    const written = this.#written(at);
    if (this.#selected < points.length) points[this.#selected].at = written;
    else line[this.#selected - points.length] = [Number(written[0]), Number(written[1])];
    this.#store.change({}, settled);
  }

  /** @param {Pair} from @param {number} across @param {number} up @param {boolean} settled */
  #turn([azimuth, elevation], across, up, settled) {
    this.#store.change(
      { view: [azimuth - across, Math.max(-89, Math.min(89, elevation + up))] },
      settled,
    );
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const start = this.#pixelOf(event);
    const frame = this.#frame;
    const view = this.#view;
    if (!frame || event.button !== 0 || start[1] > frame.corner[1] + reach) return;
    this.#node.setPointerCapture(event.pointerId);
    if (view)
      this.#drag = ([x, y]) => this.#turn(view, (x - start[0]) / 3, (y - start[1]) / 3, false);
    if (!this.#isFlat) return;

    const offsets = this.#places().map((at) =>
      this.#toPixel(at, frame).map((value, axis) => value - start[axis]),
    );
    const distances = offsets.map((offset) => Math.hypot(...offset));
    const nearest = distances.lastIndexOf(Math.min(...distances));
    const offset = distances[nearest] <= reach ? offsets[nearest] : [0, 0];
    if (distances[nearest] <= reach) this.#selected = nearest;
    else this.add(this.#toData(start, frame));
    this.#drag = ([x, y]) => {
      if (x !== start[0] || y !== start[1])
        this.#moveSelected(this.#toData([x + offset[0], y + offset[1]], frame), false);
    };
    this.#markSelection();
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key means something here. */
  #key(event) {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      event.key
    ];
    const places = this.#places();
    const key = event.key.toLowerCase();
    if (arrow && this.#view) {
      this.#turn(this.#view, 5 * arrow[0], -5 * arrow[1], true);
    } else if (arrow && this.#isFlat && places[this.#selected]) {
      const step = this.#state.snap || event.shiftKey ? this.#unit : this.#unit / 10;
      this.#moveSelected(
        places[this.#selected].map((value, axis) => value + step * arrow[axis]),
        true,
      );
    } else if ((key === "n" || key === "p") && places.length > 0) {
      this.#selected =
        (Math.max(this.#selected + (key === "n" ? 1 : -1), -1) + places.length) % places.length;
      this.#markSelection();
    } else if (key === "a") this.add();
    else if (key === "c") this.relabel();
    else if (key === "delete" || key === "backspace") this.remove();
    else return false;
    return true;
  }

  #markSelection() {
    const at = this.#places()[this.#selected];
    const point = this.#state.points[this.#selected];
    const ring = element("selection");
    ring.hidden = !at || !this.#isFlat;
    element("relabel").disabled = element("remove").disabled = !point;
    if (at && this.#frame)
      ring.style.translate = this.#toPixel(at, this.#frame)
        .map((value) => `${value}px`)
        .join(" ");
    const name = point
      ? `Point ${this.#selected + 1}, ${this.#state.classes[point.side]}`
      : "Handle";
    setText("selected", at ? `${name}: (${(point?.at ?? at).join(", ")})` : "");
  }
}
