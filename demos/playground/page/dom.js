/**
 * @template {Element} [T=HTMLInputElement]
 * @param {string} id
 * @returns {T}
 */
export function element(id) {
  return /** @type {T} */ (/** @type {unknown} */ (document.getElementById(id)));
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  element(id).addEventListener("click", action);
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** The value of a decimal or a fraction; NaN for other text. @param {string} text */
export function valueOf(text) {
  const number = String.raw`[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?`;
  if (!new RegExp(`^${number}(/${number})?$`, "i").test(text)) return NaN;
  const [above, below = 1] = text.split("/").map(Number);
  return Number.isFinite(above / below) ? above / below : NaN;
}
