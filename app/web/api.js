// The calls of docs/serving.md, and what they give.

import { expectWhole, Refusal } from "./failure.js";
import { objectsOf } from "./transport.js";

/**
 * @typedef {"win" | "draw" | "loss" | "unknown"} Result
 * @typedef {{move: string, cell: number}} Move
 * @typedef {Move & {result: Result, score: number | null, plies: number | null}} Value
 * @typedef {Value & {estimate: boolean}} Choice
 * @typedef {{game: string, width: number, height: number, depth: number, k: number,
 *   gravity: boolean, misere: boolean, exact: boolean, board: string, to_move: "x" | "o", finished: boolean,
 *   winner: "x" | "o" | null, line: number[], legal: Move[], played: Move[] | null}} Position
 * @typedef {{result: Result, score?: number | null, plies?: number | null}} Verdict For the side to move.
 * @typedef {Verdict & {line?: string[] | null}} Solution
 * @typedef {{name: string, game: string, position: string, to_move: string, result: Result, sides: string[]}} Proof
 * @typedef {Move & {reply: Move | null, wins: boolean}} Answer
 * @typedef {{reply: Move | null, grounds: string, text: string, pairs: [number, number][], cells: number[],
 *   situation?: string, blocks?: number[], waiting?: number[], answers?: Answer[]}} Advice
 * @typedef {number | "inf" | "-inf"} Figure
 * @typedef {{parent: number | null, name: string, role: "max" | "min" | "leaf", value: Figure,
 *   nodes: number, pruned: boolean, board?: string, alpha: Figure, beta: Figure, result: Figure,
 *   nodes_visited: number}} TreeNode
 * @typedef {{value: Figure, nodes: number, nodes_visited: number, best_line: string[], to_move?: "x" | "o",
 *   tree: TreeNode[]}} Explanation
 * @typedef {(file: File, signal: AbortSignal, onProgress: (lemmas: number) => void) => Promise<Proof>} OpenProof
 */

/** The server's limit. */
const MOST_BYTES = 65536;

/**
 * The text of a call. Throws Refusal.
 * @param {object} call
 */
export function bodyOf(call) {
  const body = JSON.stringify(call);
  if (new Blob([body]).size <= MOST_BYTES) return body;
  throw new Refusal({ code: "bad_request", error: "this is too large for the page, which takes at most 64 KiB of text" });
}

/**
 * Each object of an answer, as it arrives. Aborting stops the search.
 * @param {string} name
 * @param {object} call
 * @param {AbortSignal} signal
 * @param {(isBusy: boolean) => void} onBusy Hears whether it has to wait for its turn.
 */
export const stream = (name, call, signal, onBusy = () => {}) => objectsOf(name, bodyOf(call), signal, onBusy);

/**
 * @param {string} name
 * @param {object} call
 * @param {AbortSignal} signal
 * @param {(isBusy: boolean) => void} [onBusy]
 * @returns {Promise<any>}
 */
export async function ask(name, call, signal, onBusy) {
  let answer;
  for await (answer of stream(name, call, signal, onBusy));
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
