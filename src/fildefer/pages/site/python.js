// Calls Python functions in a worker, and replaces the worker when it dies.

import { Refusal } from "../lib/api.js";
import { isIos } from "../lib/storage.js";
import { download, FIRST_PARTS, listPartsFor } from "./download.js";
import { reloadIfOutdated } from "./offline.js";
import { release } from "./release.js";
import { loadSnapshot, saveSnapshot } from "./snapshot.js";
import { showStatus, showWait } from "./status.js";

/** An idle worker acknowledges a message at once. A job takes some seconds at most, even on a slow phone. */
const SILENCE_MS = { idle: 5000, busy: 120_000 };
const ATTEMPTS = 2;

/** An exception that Python did not catch. The message is its traceback. */
export class PythonError extends Error {}

class WorkerDied extends Error {}

/** One worker, from its start to its death. It is sent one message at a time. */
class PythonWorker {
  /** @type {Error | null} */
  death = null;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (answer: any) => void, reject: (error: Error) => void} | null} */
  #awaited = null;
  #timer = 0;
  #hasStarted = false;
  /** How many of the later parts it has. */
  /** @type {Set<string>} */
  #parts = new Set();

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (event.message) return this.end(new WorkerDied(event.message));
      // Its script could not be fetched: the network is down, or the host has replaced this release.
      reloadIfOutdated();
      this.end(new Refusal("unreachable"));
    });
    this.ready = this.#start();
    // A call hears of the failure when it awaits this. There may be no call yet.
    this.ready.catch(() => {});
  }

  async #start() {
    const [snapshot, parts] = await Promise.all([loadSnapshot(), download(FIRST_PARTS)]);
    const named = Object.fromEntries(FIRST_PARTS.map((name, index) => [name, parts[index]]));
    const message = { type: "start", ...named, snapshot, platform: release.platform, isIos: isIos() };
    const lock = await this.send(message, SILENCE_MS.busy).catch((error) => {
      if (snapshot && error instanceof WorkerDied) saveSnapshot(null);
      throw error;
    });
    this.#hasStarted = true;
    // No event tells of a worker that the browser has killed, but its lock is then released.
    if (lock) navigator.locks.request(lock, () => this.end(new WorkerDied("The worker was killed.")));
  }

  /** @param {object} call */
  async ask(call) {
    if (!this.#hasStarted) await showWait(this.ready);
    for (;;) {
      const answer = JSON.parse(await this.send(call));
      if (!answer.needs) return answer;
      await showWait(this.#addPartsUpTo(answer.needs));
    }
  }

  /** @param {string} last */
  async #addPartsUpTo(last) {
    const names = listPartsFor(last).filter((name) => !this.#parts.has(name));
    for (const [index, part] of (await download(names)).entries()) {
      await this.send({ type: "add", name: names[index], part });
      this.#parts.add(names[index]);
    }
  }

  /**
   * @param {object} message
   * @returns {Promise<any>}
   */
  send(message, patience = SILENCE_MS.idle) {
    return new Promise((resolve, reject) => {
      if (this.death) throw this.death;
      this.#worker.postMessage(message);
      this.#awaited = { resolve, reject };
      this.#expectNewsWithin(patience);
    });
  }

  /** @param {Error} reason */
  end(reason) {
    this.death ??= reason;
    clearTimeout(this.#timer);
    this.#worker.terminate();
    this.#awaited?.reject(reason);
  }

  /** @param {{type: "working" | "done" | "crashed" | "snapshot", value: any}} news */
  #receive({ type, value }) {
    if (type === "snapshot") return saveSnapshot(value);
    clearTimeout(this.#timer);
    if (type === "working") this.#expectNewsWithin(SILENCE_MS.busy);
    else if (type === "done") this.#awaited?.resolve(value);
    else this.end(new WorkerDied(value));
  }

  /** @param {number} milliseconds */
  #expectNewsWithin(milliseconds) {
    this.#timer = setTimeout(() => this.end(new WorkerDied("The worker stopped answering.")), milliseconds);
  }
}

/** A Python interpreter in a worker of its own. */
export class Python {
  /** @type {PythonWorker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #lastCall = Promise.resolve();
  callCount = 0;

  /** Starts a worker, unless one is alive. Otherwise the next call does. */
  start() {
    if (!this.#worker || this.#worker.death) this.#worker = new PythonWorker();
    return this.#worker;
  }

  /** Resolves once the worker has started, or failed to, and has answered the calls made so far. */
  async settle() {
    await this.#worker?.ready.catch(() => {});
    await this.#lastCall;
  }

  /**
   * Calls run one at a time, in order. A function may be called again with the same arguments: after its
   * worker has died, and after it imports a module of a later part.
   * @param {string} target Such as "package.module:function".
   * @param {...unknown} values JSON values, or a Uint8Array, which arrives as bytes.
   * @returns {Promise<any>} What the function returns, which must be a JSON value.
   */
  call(target, ...values) {
    const buffers = values.map((value) => (value instanceof Uint8Array ? value : undefined));
    const json = JSON.stringify(values.map((value, index) => (buffers[index] ? null : value)));
    this.callCount++;
    const result = this.#lastCall.then(() => this.#resultOf({ type: "call", target, json, buffers }));
    this.#lastCall = result.catch(() => {});
    return result;
  }

  /** @param {object} call */
  async #resultOf(call) {
    for (let attempt = 1; ; attempt++) {
      try {
        const answer = await this.start().ask(call);
        showStatus({ failure: null });
        if ("error" in answer) throw new PythonError(answer.error);
        return answer.result;
      } catch (error) {
        if (!(error instanceof WorkerDied)) throw error;
        if (attempt < ATTEMPTS) continue;
        showStatus({ failure: error.message });
        throw new Refusal("python_stopped");
      }
    }
  }
}
