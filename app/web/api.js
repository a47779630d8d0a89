/**
 * @typedef {"win" | "draw" | "loss" | "unknown"} Result
 * @typedef {{move: string, cell: number}} Move
 * @typedef {Move & {result: Result, score: number | null, plies: number | null}} Value
 * @typedef {Value & {estimate: boolean}} Choice
 * @typedef {{game: string, width: number, height: number, depth: number, k: number,
 *   gravity: boolean, misere: boolean, board: string, to_move: "x" | "o", finished: boolean,
 *   winner: "x" | "o" | null, line: number[], legal: Move[], played: Move[] | null}} Position
 * @typedef {number | "inf" | "-inf"} Figure
 * @typedef {{parent: number | null, name: string, role: "max" | "min" | "leaf", value: Figure,
 *   nodes: number, pruned: boolean, board?: string, alpha: Figure, beta: Figure, result: Figure,
 *   nodes_visited: number}} TreeNode
 * @typedef {{value: Figure, nodes: number, nodes_visited: number, best_line: string[],
 *   tree: TreeNode[]}} Explanation
 */

/**
 * Waits its turn for as long as the server is busy.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {() => void} onBusy
 */
async function post(name, body, signal, onBusy) {
  for (;;) {
    const request = { method: "POST", body: JSON.stringify(body), signal };
    const response = await fetch(`api/${name}`, request).catch((error) => {
      throw signal.aborted ? error : new Error("The server does not answer. Is inarow serve running?");
    });
    if (response.ok) return response;
    if (response.status !== 503) throw new Error((await response.json()).error);
    onBusy();
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

/**
 * Each object of an answer, as it arrives. Aborting stops the server's search.
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {() => void} onBusy
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(name, body, signal, onBusy = () => {}) {
  const response = await post(name, body, signal, onBusy);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece; reader && !(piece = await reader.read()).done; ) {
    const lines = (unread + piece.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const object = JSON.parse(line);
      if (object.error) throw new Error(object.error);
      yield object;
    }
  }
}

/**
 * @param {string} name
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {() => void} [onBusy]
 * @returns {Promise<any>}
 */
export async function ask(name, body, signal, onBusy) {
  let answer;
  for await (answer of stream(name, body, signal, onBusy));
  signal.throwIfAborted();
  if (answer === undefined) throw new Error("The server stopped before it answered.");
  return answer;
}

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();
  #onError;

  /** @param {(error: Error) => void} onError */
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
    work(signal).catch((error) => signal.aborted || this.#onError(error));
  }
}
