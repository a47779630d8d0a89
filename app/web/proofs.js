// The proofs that can be played against, and what the chosen one says of a position.

/** @import {Advice, Answer, Proof} from "./api.js" */
/** @import {State} from "./state.js" */
import { ask } from "./api.js";
import { area, make, say } from "./dom.js";
import { orRefusal, Refusal } from "./failure.js";
import { otherSide, pathOf, plyOf, question, sideAt } from "./lines.js";
import { beginsAlike } from "./opening.js";
import { learn } from "./verdict.js";
import { inPageWords, listed } from "./words.js";

/** @type {Proof[]} */
export let proofs = [];

/** @param {AbortSignal} signal */
export async function loadProofs(signal) {
  ({ proofs } = await ask("proofs", {}, signal));
}

/** @param {string} name */
export const proofNamed = (name) => proofs.find((proof) => proof.name === name);

/**
 * What a proof says for one side on the board; or a Refusal, if that side has not kept to it.
 * @param {Proof} proof
 * @param {string} side
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Advice | Refusal>}
 */
async function consult(proof, side, state, signal) {
  const advice = await orRefusal(ask("proof", { name: proof.name, side, moves: question(state).moves }, signal));
  learn(state, [], proof);
  if (!(advice instanceof Refusal) && proof.result !== "draw") {
    learn(state, pathOf(state), { result: sideAt(state, plyOf(state)) === side ? "win" : "loss" });
  }
  return advice;
}

/**
 * The same from the chosen proof, for the computer's side. Nothing if none is chosen.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function consultChosen(state, signal) {
  const proof = proofNamed(state.proof);
  return proof && consult(proof, otherSide(state.you), state, signal);
}

/**
 * A move for the side on turn from any proof that it has kept to, chosen or not.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function provedMove(state, signal) {
  const side = sideAt(state, plyOf(state));
  for (const proof of proofs.filter((each) => beginsAlike(each, state) && each.sides.includes(side))) {
    const advice = await consult(proof, side, state, signal);
    if (!(advice instanceof Refusal) && advice.reply) return { ...advice.reply, proof };
  }
  return undefined;
}

/**
 * @param {Proof} proof
 * @param {string} you
 * @param {boolean} isLeft Whether the moves have left it.
 */
function claimOf({ result, position }, you, isLeft) {
  const [side, start] = [otherSide(you).toUpperCase(), position === "start" ? "the empty board" : "this game's first position"];
  const outcome = result === "draw" ? "the game is a draw" : `${side} wins, whatever ${you.toUpperCase()} does`;
  const role = result === "draw" ? `It plays ${side}, and cannot lose.` : `It plays ${side}.`;
  return `The proof shows that from ${start} ${outcome}. ${isLeft ? "It says nothing of this position." : role}`;
}

/**
 * A line for each reply, with the moves that get it.
 * @param {Answer[]} answers
 * @param {string} side
 */
function answersInWords(answers, side) {
  /** @type {Map<string, string[]>} */
  const byReply = new Map();
  for (const { move, reply, wins } of answers) {
    const words = reply ? `${side} answers ${reply.move}${wins ? ", and wins" : ""}` : "the game ends";
    byReply.set(words, [...(byReply.get(words) ?? []), move]);
  }
  const groups = [...byReply].sort(([, one], [, other]) => one.length - other.length);
  return groups.map(([words, moves], index) => {
    const isTheRest = index === groups.length - 1 && moves.length > 8;
    return `${isTheRest ? `Any ${index > 0 ? "other " : ""}move` : listed(moves, "or")}: ${words}`;
  });
}

/**
 * @param {State} state
 * @param {Advice | Refusal} [advice] Nothing while it is awaited.
 */
export function showAdvice(state, advice) {
  const proof = proofNamed(state.proof);
  area("explanation").hidden = !proof;
  if (!proof) return;
  const isLeft = advice instanceof Refusal;
  const { situation = "", text = "", answers = [] } = isLeft || !advice?.situation ? {} : advice;
  say("claim", claimOf(proof, state.you, isLeft));
  say("situation", isLeft ? `${inPageWords(advice)} So the computer searches here. New game starts again against the proof.` : situation);
  say("grounds", text);
  area("replies").hidden = answers.length === 0;
  area("answers").replaceChildren(...answersInWords(answers, otherSide(state.you).toUpperCase()).map((line) => make("li", "", line)));
}
