import { element } from "./dom.js";

/** Work that has run this long gives way to a newer request. */
const patience = 400;

/** The library in a worker. It has one request in hand, and keeps only the newest that waits. */
export class Engine {
  /** @type {{text: string, resolve: (answer: any) => void} | null} */
  #waiting = null;
  /** @type {((answer: any) => void) | null} */
  #resolve = null;
  #isWarm = false;
  #timer = 0;
  #source = URL.createObjectURL(new Blob([element("engine").textContent ?? ""]));
  #worker = this.#start();

  /**
   * @param {object} request
   * @returns {Promise<any>} The answer, or null if a newer request took this one's place.
   */
  ask(request) {
    return new Promise((resolve) => {
      this.#waiting?.resolve(null);
      this.#waiting = { text: JSON.stringify(request), resolve };
      if (!this.#resolve) this.#finish(null);
      else if (this.#isWarm) this.#timer ||= window.setTimeout(() => this.#restart(null), patience);
    });
  }

  #start() {
    const worker = new Worker(this.#source);
    this.#isWarm = false;
    worker.onmessage = (event) => {
      this.#isWarm = true;
      this.#finish(JSON.parse(event.data));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.#restart({ error: `The computation failed: ${event.message}` });
    };
    return worker;
  }

  /** @param {Answer | null} answer */
  #restart(answer) {
    this.#worker.terminate();
    this.#worker = this.#start();
    this.#finish(answer);
  }

  /** @param {Answer | null} answer */
  #finish(answer) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#resolve?.(answer);
    this.#resolve = this.#waiting?.resolve ?? null;
    if (this.#waiting) this.#worker.postMessage(this.#waiting.text);
    this.#waiting = null;
  }
}
