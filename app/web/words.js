/** @import {Position, Result, Value} from "./api.js" */

/** @param {Value} value */
export function inWords({ result, plies }) {
  if (result === "unknown") return "not solved in time";
  if (result === "draw") return "a draw";
  return `a ${result} ${plies === null ? "of unknown length" : `in ${plies} ${plies === 1 ? "ply" : "plies"}`}`;
}

/** @param {Value} value */
export function inBrief({ result, plies }) {
  return { win: `W${plies ?? ""}`, loss: `L${plies ?? ""}`, draw: "D", unknown: "?" }[result];
}

/**
 * @param {Position} position
 * @param {string} you
 */
export function ending({ winner, misere }, you) {
  if (!winner) return "The game is a draw.";
  const yours = you === winner ? " You win!" : you === "x" || you === "o" ? " You lose." : "";
  const cause = misere ? `, since ${winner === "x" ? "O" : "X"} made a line` : "";
  return `${winner.toUpperCase()} wins${cause}.${yours}`;
}

/**
 * What a move threw away, if anything.
 * @param {Result | undefined} before For the side that makes it.
 * @param {Result | undefined} after For the other side.
 */
export function mistake(before, after) {
  if (before === "win" && after === "draw") return "turned a win into a draw";
  if ((before === "win" || before === "draw") && after === "win") return `turned a ${before} into a loss`;
  return undefined;
}
