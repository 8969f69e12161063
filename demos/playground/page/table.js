import { element, onClick, setText } from "./dom.js";

/** The engine takes a request on its stack, which bounds its size. */
const mostBytes = 1_000_000;

/** @param {string} text */
function quoted(text) {
  return /[",;\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A name that a spreadsheet would run as a formula gets the apostrophe that marks it as text.
 * @param {string} name */
function cell(name) {
  return quoted(/^[=+\-@\t\r]/.test(name) && Number.isNaN(Number(name)) ? `'${name}` : name);
}

/** @param {Points} data @param {(name: string) => string} write */
function tableOf({ names, classes, points }, write) {
  const rows = points.map(({ at, side }) => [...at, write(classes[side])]);
  return [[...names, "class"].map(write), ...rows].map((row) => `${row.join(",")}\n`).join("");
}

/** @param {Points} data */
export function toCsv(data) {
  return tableOf(data, cell);
}

/** @param {string} id */
function listIn(id) {
  return element(id)
    .value.split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/**
 * The dialog in which points are typed, pasted or opened.
 * @param {import("./state.js").Store} store
 * @param {(request: object, keepsClasses: boolean) => Promise<string | undefined>} load Gives any error.
 */
export function bindTable(store, load) {
  const dialog = /** @type {HTMLDialogElement} */ (element("table-dialog"));
  const text = element("table-text");
  /** @param {string} table */
  const open = (table) => {
    text.value = table;
    setText("table-error", "");
    if (!dialog.open) dialog.showModal();
  };
  onClick("edit", () => open(tableOf(store.state, quoted)));
  onClick("table-cancel", () => dialog.close());
  element("table-file").addEventListener("change", async () => {
    const file = element("table-file").files?.[0];
    if (!file) return;
    if (file.size > mostBytes) return setText("table-error", "The page takes files of up to 1 MB.");
    try {
      open(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
    } catch {
      setText("table-error", "This file is not UTF-8 text. Save it as CSV UTF-8.");
    }
  });
  document.addEventListener("paste", (event) => {
    const table = event.clipboardData?.getData("text");
    if (table && !(event.target instanceof HTMLInputElement) && !dialog.open) open(table);
  });
  onClick("table-use", async () => {
    if (text.value.length > mostBytes) return setText("table-error", "The page takes up to 1 MB.");
    const header = element("table-header").value;
    const error = await load(
      {
        table: text.value,
        label: element("table-label").value.trim(),
        features: listIn("table-features"),
        classes: listIn("table-classes"),
        dropMissing: element("table-drop").checked,
        ...(header ? { header: header === "yes" } : {}),
      },
      listIn("table-classes").length === 0,
    );
    setText("table-error", error ?? "");
    if (!error) dialog.close();
  });
}
