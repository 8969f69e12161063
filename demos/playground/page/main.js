import { bindControls, showContact, showControls } from "./controls.js";
import { download, element, onClick, setText } from "./dom.js";
import { Engine } from "./engine.js";
import { presets, scenes } from "./scenes.js";
import { Stage } from "./stage.js";
import { Store, blankState, fromLink, toLink, windowAround } from "./state.js";
import { bindTable, toCsv } from "./table.js";

const engine = new Engine();
// Reading and exporting must not be dropped for a newer drawing, so they have their own worker.
/** @type {Engine | undefined} */
let errands;
const store = new Store(redraw);
const stage = new Stage(store);
let lastPhase = 0;
let player = 0;
let latest = 0;

/** @param {object} request */
function errand(request) {
  errands ??= new Engine();
  return errands.ask(request);
}

/** @param {Answer} answer @param {boolean} settled */
function show(answer, settled) {
  stage.show(answer);
  setText("summary", answer.error ?? answer.summary ?? "");
  element("panel").innerHTML = answer.panel ?? "";
  setText("verdicts", answer.table?.replace(/^.*\n.*\n\n/, "") ?? "");
  lastPhase = answer.lastPhase ?? 0;
  const check = answer.result?.check;
  const agreement = check?.exact ? "QP solver agrees exactly" : "QP solver agrees";
  setText("badge", !check ? "" : check.agrees ? `✓ ${agreement}` : "✗ QP solver disagrees");
  element("badge").classList.toggle("failed", check?.agrees === false);
  document.dispatchEvent(new Event("drawn"));
  if (!settled) return;
  setText("report", answer.report ?? "");
  showContact(answer.contact);
}

/** Draws at once, and when the change is settled goes on to the slower cross-check and report.
 * @param {boolean} settled */
async function redraw(settled) {
  const { state } = store;
  const turn = ++latest;
  document.body.setAttribute("aria-busy", "true");
  showControls(state);
  const scene = scenes[state.scene - 1];
  element("scene").value = String(scene ? state.scene : 0);
  setText(
    "story",
    scene?.text ?? "Click to add points, and drag them. Or take the tour with Next.",
  );
  if (settled) history.replaceState(null, "", toLink(state));
  for (const thorough of settled ? [false, true] : [false]) {
    const answer = await engine.ask({
      state,
      width: element("stage").clientWidth,
      settled: thorough,
    });
    if (answer) show(answer, thorough);
    if (turn !== latest) return;
  }
  document.body.setAttribute("aria-busy", "false");
}

/** @param {object} request @param {Partial<State>} settings @param {boolean} keepsClasses */
async function load(request, settings = {}, keepsClasses = false) {
  document.body.setAttribute("aria-busy", "true");
  /** @type {(Points & {error?: string}) | null} */
  const data = await errand(request);
  if (!data || data.error) {
    document.body.setAttribute("aria-busy", "false");
    return data?.error;
  }
  // An edited table keeps its classes' sides, whichever way their names sort.
  const [negative, positive] = store.state.classes;
  if (keepsClasses && data.classes[0] === positive && data.classes[1] === negative) {
    data.classes.reverse();
    for (const point of data.points) point.side = 1 - point.side;
  }
  store.change({ view: null, phase: 0, ...settings, ...data, window: windowAround(data.points) });
  return undefined;
}

/** @param {number} number From 1; 0 leaves the tour and keeps the points. */
function goToScene(number) {
  const scene = scenes[number - 1];
  stopPlaying();
  setText("notice", "");
  if (!scene) return store.change({ scene: 0, mode: "fit", hidden: false });
  return load(
    { table: scene.table },
    { ...blankState(), ...scene.settings, scene: number, bare: store.state.bare },
  );
}

/** @param {number} by */
function step(by) {
  store.change({ phase: Math.max(0, Math.min(store.state.phase + by, lastPhase)) });
}

function stopPlaying() {
  clearInterval(player);
  player = 0;
  setText("play", "Play");
}

function togglePlaying() {
  if (player) return stopPlaying();
  if (store.state.phase >= lastPhase) store.change({ phase: 0 });
  setText("play", "Pause");
  player = window.setInterval(() => (store.state.phase < lastPhase ? step(1) : stopPlaying()), 700);
}

/** @param {"svg" | "tikz"} form @param {string} name */
async function exportFigure(form, name) {
  const answer = await errand({
    state: store.state,
    width: 760,
    titled: true,
    settled: false,
    tikz: true,
  });
  if (answer?.[form]) download(name, answer[form]);
}

async function followLink() {
  if (location.hash.length < 2) return goToScene(1);
  try {
    store.change(fromLink(location.hash));
    setText("notice", "");
  } catch (error) {
    if (store.state.points.length === 0) await goToScene(1);
    setText("notice", /** @type {Error} */ (error).message);
  }
}

scenes.forEach(({ title }, index) =>
  element("scene").append(new Option(`${index + 1}. ${title}`, String(index + 1))),
);
for (const name of Object.keys(presets)) element("preset").append(new Option(name));
element("scene").addEventListener("change", () => goToScene(Number(element("scene").value)));
element("preset").addEventListener("change", () => {
  const table = presets[element("preset").value];
  element("preset").value = "";
  load({ table });
});
bindControls(store);
bindTable(store, (request, keepsClasses) => load(request, {}, keepsClasses));
onClick("previous", () => goToScene(Math.max(1, store.state.scene - 1)));
onClick("next", () => goToScene((store.state.scene + 1) % (scenes.length + 1)));
onClick("add", () => stage.add());
onClick("relabel", () => stage.relabel());
onClick("remove", () => stage.remove());
onClick("clear", () =>
  store.change({ points: [], names: blankState().names, window: blankState().window }),
);
onClick("refit", () => store.change({ window: windowAround(store.state.points), view: null }));
onClick("undo", () => store.undo());
onClick("redo", () => store.redo());
onClick("back", () => step(-1));
onClick("forward", () => step(1));
onClick("play", togglePlaying);
onClick("save-svg", () => exportFigure("svg", "figure.svg"));
onClick("save-tikz", () => exportFigure("tikz", "figure.tex"));
onClick("save-csv", () => download("points.csv", toCsv(store.state)));
onClick("copy-link", () =>
  navigator.clipboard.writeText(location.href).then(
    () => setText("notice", "The link is copied."),
    () => setText("notice", "Copy the link from the address bar."),
  ),
);
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text]");
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isTyping) return;
  event.preventDefault();
  if (event.shiftKey) store.redo();
  else store.undo();
});
window.addEventListener("hashchange", followLink);
window.addEventListener("resize", () => store.change({}));
followLink();
