// Has the solver read what a person or a link has written.

/** @import {Position, Proof} from "./api.js" */
/** @import {State} from "./state.js" */
import { ask } from "./api.js";
import { orRefusal, Refusal } from "./failure.js";
import { goTo, NO_MOVES, otherSide, question, reaching } from "./lines.js";
import { openProof } from "./transport.js";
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
  return { ...NO_MOVES, game: read.game, position, first, moves };
}

/**
 * The start of a game against a proof.
 * @param {Proof} proof
 * @param {string} you
 */
export function againstProof({ name, game, position, to_move, sides }, you) {
  const yours = sides.map(otherSide).sort().reverse();
  return {
    proof: name, game, position: position === "start" ? "" : position, first: to_move,
    you: yours.find((side) => side === you) ?? yours[0],
  };
}

/**
 * @param {Proof} proof
 * @param {State} state
 */
export function beginsAlike(proof, state) {
  const { game, position, first } = againstProof(proof, state.you);
  return game === state.game && position === state.position && first === state.first;
}

/**
 * A line as the solver names its moves, as far as they can be played; and the refusal of the rest.
 * @param {State} start
 * @param {string[]} before Moves that are known to be legal.
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<{line: string[], refusal?: Refusal}>}
 */
async function readLine(start, before, text, signal) {
  /** @type {(moves: string[]) => Promise<Position | Refusal>} */
  const after = (moves) => orRefusal(ask("position", question(start, [...before, ...moves]), signal));
  const whole = await after([text]);
  if (!(whole instanceof Refusal)) return { line: namesOf(whole) };
  const legal = (whole.failure.move ?? 1) - 1 - before.length;
  const words = text.match(/^(\d+|[a-z]+)$/i.test(text) ? /./g : /[a-z]?[\d:]+|[a-z]/gi) ?? [];
  const part = legal > 0 ? await after(words.slice(0, legal)) : whole;
  return { line: part instanceof Refusal ? before : namesOf(part), refusal: whole };
}

/** @param {string} name */
const lackOfProof = (name) => (openProof ? `The proof “${name}” is not open. Open its file to play against it.`
  : `The server was not started with the proof “${name}”.`);

/**
 * The state as the solver writes it. What it refuses is left out, and named as the `problem`.
 * @param {State} link
 * @param {Proof[]} proofs
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
export async function readLink(link, proofs, signal) {
  const proof = proofs.find(({ name }) => name === link.proof);
  const wanted = { ...link, ...(proof && againstProof(proof, link.you)) };
  /** @type {State} */
  const read = { ...wanted, game: "tictactoe", position: "", first: "x", ...NO_MOVES, proof: proof?.name ?? "" };
  if (link.proof && !proof) read.problem = lackOfProof(link.proof);
  /** @type {(what: string, refusal: Refusal, instead: string) => void} */
  const report = (what, refusal, instead) =>
    void (read.problem ||= `The link's ${what} cannot be used. ${inPageWords(refusal)} ${instead}`);

  const written = wanted.moves.join(",");
  // A proof says where its game begins, and its verdict would be false of another board.
  const isBoard = !proof && !wanted.position && /[./|[]|^[xo]+$/i.test(written);
  const { game, first } = wanted;
  const position = (isBoard ? written : wanted.position) || "start";
  for (const [what, text, instead] of /** @type {const} */ ([
    ["game", { game }, "This is tic-tac-toe instead."],
    ["position", { game, position, to_move: first }, "This is the empty board instead."],
  ])) {
    const start = await orRefusal(readPosition(text, signal));
    if (start instanceof Refusal) {
      report(what, start, instead);
      return read;
    }
    Object.assign(read, start);
  }

  /** @type {(what: string, before: string[], moves: string[]) => Promise<string[]>} */
  const readMoves = async (what, before, moves) => {
    const { line, refusal } = await readLine(read, before, moves.join(","), signal);
    if (refusal) report(what, refusal, "The board stops before that.");
    return line;
  };
  const lines = [written && !isBoard ? await readMoves("moves", [], [...read.moves, written]) : read.moves];
  for (const [index, moves] of link.variation.entries()) {
    const branch = link.branch[index] ?? 0;
    if (branch > lines[index].length) break;
    lines.push(await readMoves("variation", lines[index].slice(0, branch), moves));
  }
  const followed = lines[link.aside] ?? lines[0];
  Object.assign(read, reaching(read, followed, lines));
  return { ...read, ...goTo({ ...read, undone: link.undone }, link.ply) };
}
