/** @import {Position, Value, Verdict} from "./api.js" */
/** @import {Failure} from "./failure.js" */
import { complain } from "./dom.js";
import { Refusal } from "./failure.js";
import { otherSide } from "./lines.js";

/** @param {number} plies */
export const inPlies = (plies) => `${plies} ${plies === 1 ? "ply" : "plies"}`;

/** @param {Verdict} verdict */
export function inWords({ result, plies }) {
  if (result === "unknown") return "not solved in time";
  if (result === "draw") return "a draw";
  return `a ${result} ${plies ? `in ${inPlies(plies)}` : "of unknown length"}`;
}

/**
 * Such as "a1, b2 or c3".
 * @param {string[]} names
 * @param {"and" | "or"} word
 */
export const listed = (names, word) => new Intl.ListFormat("en-GB", { type: word === "or" ? "disjunction" : "conjunction" }).format(names);

/** @param {number} column From 0. */
export const columnLetter = (column) => String.fromCharCode(97 + column);

/**
 * @param {number} column From 0.
 * @param {number} row
 * @param {number} [layer]
 */
export const cellName = (column, row, layer) => `${columnLetter(column)}${row}${layer ? `:${layer}` : ""}`;

/** @param {Value} value */
export function inBrief({ result, plies }) {
  return { win: `W${plies ?? ""}`, loss: `L${plies ?? ""}`, draw: "D", unknown: "?" }[result];
}

/**
 * @param {Position} position
 * @param {string} you The side that a person has just played to the end, if any.
 */
export function ending({ winner, misere }, you) {
  if (!winner) return "The game is a draw.";
  const yours = you === winner ? " You win!" : you === "x" || you === "o" ? " You lose." : "";
  const cause = misere ? `, since ${otherSide(winner).toUpperCase()} made a line` : "";
  return `${winner.toUpperCase()} wins${cause}.${yours}`;
}

/** @type {Record<string, string>} What to do about a refusal, by its code. */
const ADVICE = {
  zero_among_moves: "; to count from 0, open it under Position with “Numbers count from 0”",
  base_in_doubt: ": tick “Numbers count from 0” for 0, and leave the brackets out for 1",
};

/** @param {Failure} failure */
function placeOf({ move, word, line, column }) {
  if (word) return `move ${move}, “${word}”: `;
  if (!line) return "";
  return line === 1 ? `at character ${column}: ` : `line ${line}, column ${column}: `;
}

/**
 * The server's cause as a sentence that names the page's controls, with no bytes spelt out.
 * @param {Error} error
 */
export function inPageWords(error) {
  if (!(error instanceof Refusal)) return error.message;
  const bytesOf = (/** @type {string} */ run) => Uint8Array.from(run.split("\\x").slice(1), (hex) => parseInt(hex, 16));
  const { failure } = error;
  const text = `${placeOf(failure)}${failure.cause ?? failure.error}${ADVICE[failure.code] ?? ""}`
    .replace(/(\\x[89a-f][\da-f])+/g, (run) => new TextDecoder().decode(bytesOf(run)));
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/**
 * What to do when work fails: say so in this place.
 * @param {string} id
 * @returns {(error: Error, retry: () => void) => void}
 */
export const complainAt = (id) => (error, retry) => complain(id, inPageWords(error), error instanceof Refusal ? undefined : retry);
