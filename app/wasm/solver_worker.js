// The page's end of one Web Worker.

/** @import {Failure} from "./failure.js" */
/** @import {Task} from "./worker.js" */
import { Refusal } from "./failure.js";

/** @typedef {{object?: any, refusal?: Failure, failure?: string, busy?: true, done?: true}} Report */

const MILLISECONDS_TO_LOAD = 120000;

/** A worker with no table cannot make this search. */
export class Busy extends Error {}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** It is compiled from its bytes, so the host need not know its media type. */
async function compile() {
  const bytes = await fetch(new URL("inarow.wasm", import.meta.url), { signal: AbortSignal.timeout(MILLISECONDS_TO_LOAD) })
    .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject()))
    .catch(() => Promise.reject(new Error("The solver, inarow.wasm, could not be loaded.")));
  return WebAssembly.compile(bytes).catch(() => Promise.reject(
    new Error("The solver cannot be run: inarow.wasm is damaged, or this browser lacks WebAssembly with SIMD and exceptions.")));
}

/** It starts with its first task, and again after it has been stopped. Tasks take turns. */
export class SolverWorker {
  #setup;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, ReadableStreamDefaultController<Report>>} By task, until it is done. */
  #listeners = new Map();
  #tasks = 0;

  /** @param {number} tableBytes */
  constructor(tableBytes, hasBook = true) {
    this.#setup = { tableBytes, hasBook };
  }

  /**
   * The objects that a task gives. Aborting drops them, and with `stops` it ends the work too: with no
   * shared memory, which would need special headers, that means ending the worker and losing its table.
   * @param {Task} task
   * @param {AbortSignal} signal
   * @returns {AsyncGenerator<any>}
   */
  async *run(task, signal, stops = false) {
    const module = await (compiled ??= compile()).catch((error) => {
      compiled = undefined;
      throw error;
    });
    signal.throwIfAborted();
    const id = ++this.#tasks;
    /** @type {ReadableStreamDefaultReader<Report>} */
    const reports = new ReadableStream({ start: (listener) => void this.#listeners.set(id, listener) }).getReader();
    const abort = () => stops && this.#listeners.has(id) && this.stop();
    signal.addEventListener("abort", abort, { once: true });
    (this.#worker ??= this.#start(module)).postMessage({ id, ...task });
    for (;;) {
      const { object, refusal, failure, busy, done } = (await reports.read()).value ?? {};
      signal.throwIfAborted();
      if (done) return;
      if (busy) throw new Busy();
      if (refusal) throw new Refusal(refusal);
      if (failure) throw new Error(`The solver failed: ${failure}.`);
      yield object;
    }
  }

  stop(failure = "it was stopped") {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const listener of this.#listeners.values()) listener.enqueue({ failure });
    this.#listeners.clear();
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop("its Web Worker could not be started");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.failure) return this.stop(data.failure);
      this.#listeners.get(data.id)?.enqueue(data);
      if (data.object === undefined) this.#listeners.delete(data.id);
    };
    worker.postMessage({ module, ...this.#setup });
    return worker;
  }
}
