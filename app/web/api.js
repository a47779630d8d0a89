/**
 * @typedef {"win" | "draw" | "loss" | "unknown"} Result
 * @typedef {{error: string, code: string, cause?: string, move?: number, word?: string, line?: number,
 *   column?: number}} Failure
 * @typedef {{move: string, cell: number}} Move
 * @typedef {Move & {result: Result, score: number | null, plies: number | null}} Value
 * @typedef {Value & {estimate: boolean}} Choice
 * @typedef {{game: string, width: number, height: number, depth: number, k: number,
 *   gravity: boolean, misere: boolean, board: string, to_move: "x" | "o", finished: boolean,
 *   winner: "x" | "o" | null, line: number[], legal: Move[], played: Move[] | null}} Position
 * @typedef {{ply: number, result: Result, score?: number, plies?: number}} Verdict
 * @typedef {{name: string, game: string, position: string, to_move: string, result: Result, sides: string[]}} Proof
 * @typedef {{reply: Move | null, grounds: string, text: string, pairs: [number, number][], cells: number[]}} Advice
 * @typedef {number | "inf" | "-inf"} Figure
 * @typedef {{parent: number | null, name: string, role: "max" | "min" | "leaf", value: Figure,
 *   nodes: number, pruned: boolean, board?: string, alpha: Figure, beta: Figure, result: Figure,
 *   nodes_visited: number}} TreeNode
 * @typedef {{value: Figure, nodes: number, nodes_visited: number, best_line: string[],
 *   tree: TreeNode[]}} Explanation
 */

/** The server has understood a call, and asking again would not help. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.failure = failure;
  }
}

/** A search sends spaces while it works, so a longer silence is a failure. */
const MILLISECONDS_OF_SILENCE = 20000;

const CUT_OFF = "The server's answer was cut off.";

/**
 * The object in a text, if it is JSON. A proxy's page of HTML is not.
 * @param {string} text
 */
function objectIn(text) {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Response} response
 * @returns {Promise<Error>}
 */
async function failureOf(response) {
  const failure = objectIn(await response.text().catch(() => ""));
  if (typeof failure?.error !== "string") return new Error(`The server failed, with status ${response.status}.`);
  // A request that came too slowly may well be understood the next time.
  return response.status === 400 && failure.code !== "too_slow" ? new Refusal(failure) : new Error(`The server failed: ${failure.error}.`);
}

/**
 * Each object of an answer, as it arrives. It waits its turn for as long as the server is busy.
 * Aborting stops the server's search.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(isBusy: boolean) => void} onBusy
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(name, body, signal, onBusy = () => {}) {
  const connection = new AbortController();
  signal.addEventListener("abort", () => connection.abort());
  /** @type {<T>(step: Promise<T>, failure: string) => Promise<T>} */
  const within = async (step, failure) => {
    const timer = setTimeout(() => connection.abort(), MILLISECONDS_OF_SILENCE);
    const result = await step.catch(() => Promise.reject(new Error(failure))).finally(() => clearTimeout(timer));
    signal.throwIfAborted();
    return result;
  };
  const post = () => within(fetch(`api/${name}`, { method: "POST", body: JSON.stringify(body), signal: connection.signal }),
    "The server does not answer. Is inarow serve running?");

  signal.throwIfAborted();
  let response = await post();
  for (; response.status === 503 && response.headers.has("Retry-After"); response = await post()) {
    onBusy(true);
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  onBusy(false);
  if (!response.ok || !response.body) throw await failureOf(response);

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece; !(piece = await within(reader.read(), CUT_OFF)).done; ) {
    const lines = (unread + piece.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const object = objectIn(line);
      if (object === undefined) throw new Error("The answer did not come from inarow serve.");
      if (object.error) throw new Error(`The server failed: ${object.error}.`);
      yield object;
    }
  }
  expectWhole(unread.trim() === "");
}

/** @param {boolean} isWhole Whether all of an answer has come. */
export function expectWhole(isWhole) {
  if (!isWhole) throw new Error(CUT_OFF);
}

/**
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(isBusy: boolean) => void} [onBusy]
 * @returns {Promise<any>}
 */
export async function ask(name, body, signal, onBusy) {
  let answer;
  for await (answer of stream(name, body, signal, onBusy));
  expectWhole(answer !== undefined);
  return answer;
}

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();
  #onError;

  /** @param {(error: Error, retry: () => void) => void} onError */
  constructor(onError) {
    this.#onError = onError;
  }

  cancel() {
    this.#controller.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  run(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    work(signal).catch((error) => signal.aborted || this.#onError(error, () => this.run(work)));
  }
}
