// Carries calls to Web Workers, where app/web/transport.js would carry them to a server.

/** @import {OpenProof, Proof} from "./api.js" */
import { Refusal } from "./failure.js";
import { Busy, SolverWorker } from "./solver_worker.js";

const TABLE_BYTES = 64 << 20;
const MOST_PROOF_BYTES = 256 << 20;

/** It gets every call first, and answers those that need no long search. So it is never long away. */
const prompt = new SolverWorker(0);

/** The first that is free is taken, since its table is likely to hold the game. */
const searchers = Array.from({ length: 3 }, () => ({ worker: new SolverWorker(TABLE_BYTES), isTaken: false }));

/** @type {Map<string, {proof: Proof, worker: SolverWorker}>} By name. Each has a worker, since a check may be long. */
const proofs = new Map();

/**
 * Each object of an answer, as it arrives. Aborting stops the search.
 * @param {string} name
 * @param {string} text
 * @param {AbortSignal} signal
 * @param {(isBusy: boolean) => void} onBusy
 * @returns {AsyncGenerator<any>}
 */
export async function* objectsOf(name, text, signal, onBusy) {
  if (name === "proofs") return yield { proofs: [...proofs.values()].map(({ proof }) => proof) };
  const first = name === "proof" ? proofs.get(JSON.parse(text).name)?.worker ?? prompt : prompt;
  try {
    return yield* first.run({ name, text }, signal);
  } catch (error) {
    if (!(error instanceof Busy)) throw error;
  }

  let searcher;
  while (!(searcher = searchers.find(({ isTaken }) => !isTaken))) {
    onBusy(true);
    await new Promise((resolve) => setTimeout(resolve, 100));
    signal.throwIfAborted();
  }
  onBusy(false);
  searcher.isTaken = true;
  try {
    yield* searcher.worker.run({ name, text }, signal, true);
  } finally {
    searcher.isTaken = false;
  }
}

/**
 * Unlike `File.text`, this also reads UTF-16 by its byte order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
const textOf = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(String(reader.result));
  reader.onerror = () => reject(new Refusal({ code: "bad_input", error: "it cannot be read" }));
  reader.readAsText(file);
});

/** @type {OpenProof} */
export async function openProof(file, signal, onProgress) {
  if (file.size > MOST_PROOF_BYTES) {
    throw new Refusal({ code: "limit", error: `the page opens proofs of at most ${MOST_PROOF_BYTES >> 20} MiB` });
  }
  const text = (await textOf(file)).replace(/\r\n?/g, "\n");
  const worker = new SolverWorker(0);
  try {
    for await (const { lemmas } of worker.run({ name: file.name, text, isProof: true }, signal, true)) onProgress(lemmas);
    let proof;
    for await (const answer of worker.run({ name: "proofs", text: "{}" }, signal)) [proof] = answer.proofs;
    proofs.get(file.name)?.worker.stop();
    proofs.set(file.name, { proof, worker });
    return proof;
  } catch (error) {
    worker.stop();
    throw error;
  }
}
