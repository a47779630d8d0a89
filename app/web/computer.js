// The computer's moves, and its hints.

/** @import {Choice, Move} from "./api.js" */
/** @import {State} from "./state.js" */
import { ask } from "./api.js";
import { showBusy } from "./dom.js";
import { question } from "./lines.js";
import { provedMove } from "./proofs.js";
import { learnChoice, verdictOf } from "./verdict.js";
import { inWords } from "./words.js";

const SECONDS_FOR_A_MOVE = 3;

/**
 * @param {State} state
 * @param {string} level
 * @param {AbortSignal} signal
 */
export async function choose(state, level, signal) {
  // One game has one seed, so the same moves get the same answers.
  const call = { ...question(state), seed: Math.floor(state.id * 1e9), ...(level !== "perfect" && { plies: Number(level) }) };
  /** @type {Choice} */
  let choice = await ask("move", { ...call, seconds: SECONDS_FOR_A_MOVE }, signal, showBusy);
  // A proved win is worth all the time that the solver allows.
  const isWon = level === "perfect" && verdictOf(state)?.result === "win";
  if (choice.estimate && isWon) choice = await ask("move", call, signal, showBusy);
  learnChoice(state, choice);
  return choice;
}

/**
 * A proof of a draw may pass over a win, so a search has the first word there.
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Move & {reason: string}>}
 */
export async function hintFor(state, signal) {
  const proved = await provedMove(state, signal);
  const source = `from the proof “${proved?.proof.name}”`;
  if (proved && proved.proof.result !== "draw") return { ...proved, reason: `for a win, ${source}` };
  const choice = await choose(state, "perfect", signal);
  if (proved && choice.result !== "win") return { ...proved, reason: `for at least a draw, ${source}` };
  return { ...choice, reason: choice.estimate ? "an estimate" : `for ${inWords(choice)}` };
}
