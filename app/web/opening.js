// Has the server read what a person or a link has written.

/** @import {Position, Proof} from "./api.js" */
/** @import {State} from "./state.js" */
import { ask, Refusal } from "./api.js";
import { NO_MOVES, question } from "./line.js";
import { inPageWords } from "./words.js";

/** @param {Position} position */
const namesOf = ({ played }) => (played ?? []).map(({ move }) => move);

/**
 * A new game from any form of position. Throws Refusal.
 * @param {{game: string, position?: string, to_move?: string, zero_based?: boolean}} written
 * @param {AbortSignal} signal
 * @returns {Promise<Partial<State>>}
 */
export async function readPosition(written, signal) {
  /** @type {Position} */
  const read = await ask("position", written, signal);
  const moves = namesOf(read);
  const [position, first] = [read.played ? "" : read.board, moves.length > 0 ? "x" : read.to_move];
  return { ...NO_MOVES, game: read.game, proof: "", position, first, moves };
}

/**
 * The start of a game against a proof.
 * @param {Proof} proof
 * @param {string} you
 * @returns {Partial<State>}
 */
export function againstProof({ name, game, position, to_move, sides }, you) {
  const yours = sides.map((side) => (side === "x" ? "o" : "x")).sort().reverse();
  return {
    proof: name, game, position: position === "start" ? "" : position, first: to_move,
    you: yours.find((side) => side === you) ?? yours[0],
  };
}

/**
 * The state as the server writes it. What it refuses is left out, and named as the `problem`.
 * @param {State} link
 * @param {Proof[]} proofs
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
export async function readLink(link, proofs, signal) {
  /** @type {State} */
  let read = { ...link, game: "tictactoe", position: "", first: "x", ...NO_MOVES };
  const proof = proofs.find(({ name }) => name === link.proof);
  if (link.proof && !proof) read.problem = `The server was not started with the proof “${link.proof}”.`;
  const wanted = { ...link, ...(proof && againstProof(proof, link.you)) };
  /** @type {(what: string, instead: string, work: () => Promise<Partial<State>>) => Promise<Refusal | null>} */
  const attempt = async (what, instead, work) => {
    try {
      read = { ...read, ...(await work()) };
      return null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      read.problem ||= `The link's ${what} cannot be used. ${inPageWords(error)} ${instead}`;
      return error;
    }
  };
  /** @type {(what: "moves" | "variation", before: string[], text: string) => Promise<void>} */
  const readMoves = async (what, before, text) => {
    /** @type {(moves: string) => Promise<Partial<State>>} */
    const names = async (moves) => {
      const all = await ask("position", { ...question(read), moves: [...before, moves].join(",") }, signal);
      const side = wanted.you === "x" ? "o" : "x";
      if (proof) await ask("proof", { name: proof.name, side, moves: namesOf(all).join(",") }, signal);
      return { [what]: namesOf(all).slice(before.length) };
    };
    const refusal = await attempt(what, "The board stops before that.", () => names(text));
    const legal = (refusal?.failure.move ?? 1) - 1 - before.length;
    const words = text.match(/^(\d+|[a-z]+)$/i.test(text) ? /./g : /[a-z]?[\d:]+|[a-z]/gi) ?? [];
    if (legal > 0) await attempt(what, "", () => names(words.slice(0, legal).join(",")));
  };

  const written = wanted.moves.join(",");
  const isBoard = !wanted.position && /[./|[]|^[xo]+$/i.test(written);
  const start = { game: wanted.game, position: (isBoard ? written : wanted.position) || "start", to_move: wanted.first };
  if (await attempt("game", "This is tic-tac-toe instead.", () => readPosition({ game: wanted.game }, signal)) ||
      await attempt("position", "This is the empty board instead.", () => readPosition(start, signal))) {
    return read;
  }
  if (written && !isBoard) await readMoves("moves", [], [...read.moves, written].join(","));
  if (link.variation.length > 0 && link.branch < read.moves.length) {
    await readMoves("variation", read.moves.slice(0, link.branch), link.variation.join(","));
  }
  const hasVariation = read.variation.length > 0;
  return {
    ...read, proof: proof?.name ?? "", you: wanted.you, ply: link.ply,
    branch: hasVariation ? link.branch : 0, aside: hasVariation && link.aside,
  };
}
