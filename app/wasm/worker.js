// Runs the solver in a Web Worker. Its first message sets it up, and each later one is a task.

/** @import {Solver} from "./inarow.js" */
import createSolver from "./inarow.js";

/**
 * @typedef {{module: WebAssembly.Module, tableBytes: number, hasBook: boolean}} Setup
 * @typedef {{name: string, text: string, isProof?: boolean}} Task A call and its body, or a proof and its text.
 */

/** The number of the task in hand. */
let current = 0;

/** @param {Setup} setup */
async function start({ module, tableBytes, hasBook }) {
  /** @type {Solver} */
  const solver = await new Promise((resolve, reject) => {
    createSolver({ instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject) })
      .then(resolve, reject);
  });
  solver._inarow_start(tableBytes, hasBook);
  const send = solver.addFunction((text) => postMessage({ id: current, ...JSON.parse(solver.UTF8ToString(text >>> 0)) }), "vi");
  return { solver, send };
}

/** @param {MessageEvent<Setup>} first */
onmessage = (first) => {
  const started = start(first.data);
  /** @param {MessageEvent<Task & {id: number}>} event */
  onmessage = async ({ data: { id, name, text, isProof } }) => {
    try {
      const { solver, send } = await started;
      const [nameAt, textAt] = [name, text].map(solver.stringToNewUTF8);
      if (!nameAt || !textAt) throw new Error("the browser gives it no more memory");
      current = id;
      if (isProof) solver._inarow_add_proof(nameAt, textAt, solver.lengthBytesUTF8(text), send);
      else solver._inarow_call(nameAt, textAt, send);
      [nameAt, textAt].forEach(solver._free);
      postMessage({ id, done: true });
    } catch (error) {
      postMessage({ id, failure: error instanceof Error ? error.message : "it stopped for no known cause" });
    }
  };
};
