import { valueOf } from "./dom.js";

const linkVersion = "1";

/** @returns {State} */
export function blankState() {
  return {
    names: ["x", "y"],
    classes: ["negative", "positive"],
    points: [],
    window: [-1, 9, -1, 7],
    view: null,
    scene: 0,
    mode: "fit",
    margin: "hard",
    mu: "1/2",
    c: "1",
    offset: "svm",
    kernel: "linear",
    gamma: "0.5",
    degree: 2,
    algorithm: "gilbert",
    phase: 0,
    line: [
      [4, 0],
      [4, 6],
    ],
    angle: 20,
    snap: false,
    exact: false,
    hidden: false,
    bare: false,
  };
}

/** @param {State} state */
export function toLink(state) {
  const bytes = new TextEncoder().encode(JSON.stringify(state));
  return `#${linkVersion}.${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/** @type {Record<string, string[]>} */
const choices = {
  mode: ["fit", "guess", "direction", "steps", "lift", "arithmetic"],
  margin: ["hard", "mu", "squared"],
  offset: ["svm", "bisector"],
  kernel: ["linear", "poly", "rbf"],
  algorithm: ["gilbert", "mdm", "wolfe"],
};

/** @param {any} state */
function isSound(state) {
  /** @param {unknown} list @param {number} length @param {(item: any) => boolean} test */
  const isList = (list, length, test) =>
    Array.isArray(list) && list.length === length && list.every(test);
  /** @param {unknown} value */
  const isText = (value) => typeof value === "string";
  /** @param {any} value */
  const isNumeral = (value) => isText(value) && !Number.isNaN(valueOf(value));
  /** @param {unknown} value */
  const isPair = (value) => isList(value, 2, Number.isFinite);
  const columns = state.names.length;
  return (
    Object.entries(blankState()).every(([key, usual]) => typeof state[key] === typeof usual) &&
    Object.entries(choices).every(([key, allowed]) => allowed.includes(state[key])) &&
    [state.mu, state.c, state.gamma].every(isNumeral) &&
    [state.scene, state.phase, state.degree].every(
      (count) => Number.isInteger(count) && count >= 0,
    ) &&
    columns > 0 &&
    isList(state.names, columns, isText) &&
    isList(state.classes, 2, isText) &&
    isList(state.window, 4, Number.isFinite) &&
    isList(state.line, 2, isPair) &&
    (state.view === null || isPair(state.view)) &&
    state.points.every(
      (/** @type {Point} */ point) =>
        isList(point.at, columns, isNumeral) && [0, 1].includes(point.side),
    )
  );
}

/** @param {string} hash @returns {State} Throws a message for the user. */
export function fromLink(hash) {
  const [version, code] = hash.slice(1).split(".");
  if (Number(version) > Number(linkVersion) && code)
    throw new Error("This link needs a newer playground.");
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(code)), (letter) => letter.charCodeAt(0));
    const state = { ...blankState(), ...JSON.parse(new TextDecoder().decode(bytes)) };
    if (version === linkVersion && isSound(state)) return state;
  } catch {
    // Whatever went wrong, the message below says all that the user can act on.
  }
  throw new Error("This link is damaged, perhaps cut short.");
}

/** A window around the first two columns, with room to drag. @param {Point[]} points */
export function windowAround(points) {
  if (points.length === 0 || points[0].at.length < 2) return blankState().window;
  const ranges = [0, 1].map((column) => {
    const values = points.map((point) => valueOf(point.at[column]));
    return [Math.min(...values), Math.max(...values)];
  });
  const room = Math.max(...ranges.map(([low, high]) => high - low)) / 7 || 1;
  return ranges.flatMap(([low, high]) => [low - room, high + room]);
}

/** The state with its earlier and undone versions. */
export class Store {
  state = blankState();
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #undone = [];
  #committed = "";
  #onChange;

  /** @param {(settled: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** A change during a drag is not settled, and is no step to undo. @param {Partial<State>} changes */
  change(changes, settled = true) {
    Object.assign(this.state, changes);
    const now = settled ? JSON.stringify(this.state) : this.#committed;
    if (now !== this.#committed) {
      if (this.#committed) this.#past.push(this.#committed);
      this.#undone = [];
      this.#committed = now;
    }
    this.#onChange(settled);
  }

  undo() {
    this.#travel(this.#past, this.#undone);
  }

  redo() {
    this.#travel(this.#undone, this.#past);
  }

  /** @param {string[]} from @param {string[]} to */
  #travel(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.#committed);
    this.#committed = version;
    this.state = JSON.parse(version);
    this.#onChange(true);
  }
}
