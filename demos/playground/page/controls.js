import { element, setText, valueOf } from "./dom.js";

const fields = /** @type {const} */ (["mode", "margin", "offset", "kernel", "algorithm"]);
const switches = /** @type {const} */ (["snap", "exact", "hidden", "bare"]);
const scales = /** @type {const} */ (["mu", "c", "gamma"]);

/** The smallest mu at which both hulls still have a point. @param {State} state */
function smallerClass(state) {
  const positives = state.points.filter((point) => point.side === 1).length;
  return Math.max(1, Math.min(positives, state.points.length - positives));
}

/** Each of these sliders is logarithmic, and has a box beside it for any exact value.
 * @param {import("./state.js").Store} store @param {(typeof scales)[number]} key */
function bindScale(store, key) {
  const slider = element(`${key}-slider`);
  const slide = (/** @type {boolean} */ settled) => {
    const atLeast = key === "mu" && Number(slider.value) <= Number(slider.min) + 1e-6;
    const value = atLeast
      ? `1/${smallerClass(store.state)}`
      : String(Number((10 ** Number(slider.value)).toPrecision(3)));
    store.change({ [key]: value }, settled);
  };
  slider.addEventListener("input", () => slide(false));
  slider.addEventListener("change", () => slide(true));
  const box = element(key);
  box.addEventListener("input", () => box.setCustomValidity(""));
  box.addEventListener("change", () => {
    const text = box.value.trim();
    box.setCustomValidity(valueOf(text) > 0 ? "" : "Type a number above 0, such as 0.4 or 2/5.");
    if (box.reportValidity()) store.change({ [key]: text });
  });
}

/** @param {import("./state.js").Store} store */
export function bindControls(store) {
  for (const key of fields) {
    element(key).addEventListener("change", () =>
      store.change({ [key]: element(key).value, phase: 0 }),
    );
  }
  for (const key of switches) {
    element(key).addEventListener("change", () => store.change({ [key]: element(key).checked }));
  }
  for (const key of scales) bindScale(store, key);
  for (const key of ["degree", "angle"]) {
    element(key).addEventListener("input", () =>
      store.change({ [key]: Number(element(key).value) }, false),
    );
    element(key).addEventListener("change", () => store.change({}));
  }
}

/** @param {State} state */
export function showControls(state) {
  for (const key of fields) element(key).value = state[key];
  for (const key of switches) element(key).checked = state[key];
  element("mu-slider").min = String(-Math.log10(smallerClass(state)));
  for (const key of scales) {
    element(key).value = state[key];
    element(`${key}-slider`).value = String(Math.log10(valueOf(state[key])));
    element(`${key}-slider`).setAttribute("aria-valuetext", state[key]);
  }
  element("degree").value = String(state.degree);
  element("angle").value = String(state.angle);
  setText("degree-value", String(state.degree));
  state.classes.forEach((name, side) => setText(`side-${side}`, name));

  const trains = !["guess", "direction"].includes(state.mode);
  const kernel = trains && state.mode !== "lift" ? state.kernel : "";
  /** @type {Record<string, boolean>} */
  const shown = {
    margin: trains,
    mu: trains && state.margin === "mu",
    c: trains && state.margin === "squared",
    kernel: kernel !== "",
    gamma: kernel === "rbf" || kernel === "poly",
    degree: kernel === "poly",
    exact: trains && kernel !== "rbf",
    steps: state.mode === "steps",
    angle: state.mode === "direction",
    controls: !state.bare,
  };
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-for]")
  )) {
    part.hidden = !shown[part.dataset.for ?? ""];
  }
}

/** Marks first contact on the slider for mu. @param {Answer["contact"]} contact */
export function showContact(contact) {
  const least = Number(element("mu-slider").min);
  const mark = element("contact-mark");
  mark.hidden = !contact || least === 0;
  if (contact)
    mark.style.left = `calc(8px + (100% - 16px) * ${1 - Math.log10(contact.value) / least})`;
  const exact = contact && contact.text.length < 16 ? `${contact.text} ≈ ` : "about ";
  setText(
    "contact",
    contact ? `First contact at μ = ${exact}${Number(contact.value.toPrecision(4))}` : "",
  );
}
