// A game is a tree of moves, held as its lines from the start to each end. The main line is the first,
// and lines that begin alike stand together. These give the changes that an action makes, and none
// drops a move.

/** @import {State} from "./state.js" */

/** @type {Partial<State>} */
export const NO_MOVES = { moves: [], variation: [], branch: [], aside: 0, ply: Infinity, undone: false };

/**
 * The number of moves with which two lines both begin.
 * @param {string[]} one
 * @param {string[]} other
 */
export function shared(one, other) {
  const difference = one.findIndex((move, ply) => move !== other[ply]);
  return difference < 0 ? one.length : difference;
}

/** @type {(line: string[], start: string[]) => boolean} */
export const startsWith = (line, start) => shared(start, line) === start.length;

/**
 * The state has each variation as the moves by which it differs from the line before it.
 * @param {State} state
 */
export function linesOf({ moves, branch, variation }) {
  const lines = [moves];
  variation.forEach((rest, index) => lines.push([...lines[index].slice(0, branch[index]), ...rest]));
  return lines;
}

/**
 * The reverse of `linesOf`.
 * @param {string[][]} lines
 */
function fromLines([moves, ...others]) {
  const branch = others.map((line, index) => shared(line, others[index - 1] ?? moves));
  return { moves, branch, variation: others.map((line, index) => line.slice(branch[index])) };
}

/**
 * The moves that the board follows.
 * @param {State} state
 */
export const lineOf = (state) => linesOf(state)[state.aside];

/**
 * Those of them that are on the board.
 * @param {State} state
 */
export const pathOf = (state) => lineOf(state).slice(0, state.ply);

/** @param {State} state */
export const plyOf = (state) => pathOf(state).length;

/**
 * @param {State} state
 * @param {number} ply
 */
export const sideAt = ({ first }, ply) => ((ply % 2 === 0) === (first === "x") ? "x" : "o");

/** @param {string} side */
export const otherSide = (side) => (side === "x" ? "o" : "x");

/**
 * @param {State} state
 * @param {number} ply
 */
export const isPersons = (state, ply) => state.you === "both" || state.you === sideAt(state, ply);

/**
 * The position after some moves, as the solver's calls take it.
 * @param {State} state
 */
export function question(state, path = pathOf(state)) {
  const { game, position, first } = state;
  return { game, position: position || "start", to_move: first, moves: path.join(",") };
}

/**
 * @param {State} state
 * @param {number} ply
 * @returns {Partial<State>}
 */
export function goTo(state, ply, aside = state.aside) {
  const isAtEnd = ply >= linesOf(state)[aside].length;
  return { aside, ply: isAtEnd ? Infinity : ply, undone: state.undone && aside === 0 && !isAtEnd };
}

/**
 * @param {string[][]} lines
 * @param {string[]} line
 */
function including(lines, line) {
  if (lines.some((each) => startsWith(each, line))) return lines;
  const shorter = lines.findIndex((each) => startsWith(line, each));
  if (shorter >= 0) return lines.with(shorter, line);
  const lengths = lines.map((each) => shared(each, line));
  return lines.toSpliced(lengths.lastIndexOf(Math.max(...lengths)) + 1, 0, line);
}

/**
 * The tree with more lines in it, and the board after the moves of `path`.
 * @param {State} state
 * @param {string[]} path
 * @param {string[][]} more
 * @returns {Partial<State>}
 */
export function reaching(state, path, more = []) {
  const lines = [...more, path].reduce(including, linesOf(state));
  const followed = startsWith(lineOf(state), path) ? lineOf(state) : path;
  const tree = fromLines(lines);
  return { ...tree, ...goTo({ ...state, ...tree }, path.length, lines.findIndex((line) => startsWith(line, followed))) };
}

/**
 * The line that the board follows becomes the main one.
 * @param {State} state
 * @returns {Partial<State>}
 */
export function promoted(state) {
  const line = lineOf(state);
  const lines = linesOf(state).toSorted((one, other) => shared(other, line) - shared(one, line));
  return { ...fromLines(lines), aside: 0 };
}

/**
 * A move that leaves its line starts a variation. After Undo it continues the game, and what was taken
 * back becomes the variation.
 * @param {State} state
 * @param {string} move
 */
export function afterMove(state, move) {
  const next = reaching(state, [...pathOf(state), move]);
  return state.undone ? { ...next, ...promoted({ ...state, ...next }) } : next;
}

/**
 * Or -1.
 * @param {State} state
 */
export function lastTurnOfPerson(state) {
  const ply = plyOf(state);
  return [ply - 1, ply - 2].find((each) => each >= 0 && isPersons(state, each)) ?? -1;
}

/**
 * A key for the position after some moves of this game.
 * @param {State} state
 */
export const keyOf = (state, path = pathOf(state)) => `${state.id} ${path}`;
