// Runs after the engine's own script, in a worker, so that long work never freezes the page.

/* global loadEngine */
const loading = loadEngine();

self.onmessage = async (/** @type {MessageEvent<string>} */ event) => {
  const engine = await loading;
  self.postMessage(engine.ccall("answer", "string", ["string"], [event.data]));
};
