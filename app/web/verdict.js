// What is proved of a game's positions, and a line of play from one that has been opened.

/** @import {Choice, Solution, Value, Verdict} from "./api.js" */
/** @import {State} from "./state.js" */
import { ask, Latest } from "./api.js";
import { area, button, buttonsIn, say, showBusy } from "./dom.js";
import { keyOf, lineOf, pathOf, plyOf, question, reaching, sideAt, startsWith } from "./lines.js";
import { state, update } from "./state.js";
import { complainAt, inPlies } from "./words.js";

const SECONDS_FOR_A_RESULT = 10;
const SECONDS_FOR_A_DISTANCE = 2;
const OPPOSITES = /** @type {const} */ ({ win: "loss", loss: "win", draw: "draw", unknown: "unknown" });

/** @type {Map<string, Verdict>} By position. */
const verdicts = new Map();

/** The position that was opened last: the moves to it, what is said while it has no verdict, and its line. */
let opened = { id: NaN, path: /** @type {string[]} */ ([]), remark: "", title: "", line: /** @type {string[]} */ ([]) };

/** @type {string | undefined} The key of the last position that was shown, if play can go on from it. */
let unfinished;

const solving = new Latest((error, retry) => {
  opened.remark = "";
  showVerdict();
  complainAt("problem")(error, retry);
});

/**
 * @param {State} game
 * @param {string[]} path
 * @param {Verdict} verdict
 */
export function learn(game, path, { result, plies }) {
  const key = keyOf(game, path);
  if (result !== "unknown") verdicts.set(key, { result, plies: plies ?? verdicts.get(key)?.plies });
}

/**
 * @param {State} game
 * @param {string[]} path
 * @param {string[]} line Moves from there, each of which keeps the verdict.
 * @param {Verdict} verdict
 */
function learnLine(game, path, line, { result, plies }) {
  for (let ply = 0; ply <= line.length; ply++) {
    learn(game, [...path, ...line.slice(0, ply)], { result: ply % 2 === 0 ? result : OPPOSITES[result], plies: plies && plies - ply });
  }
}

/**
 * @param {State} game
 * @param {Choice} choice For the position on the board.
 */
export function learnChoice(game, choice) {
  if (!choice.estimate) learnLine(game, pathOf(game), [choice.move], choice);
}

/**
 * @param {State} game
 * @param {Value[]} values Of some moves from the position on the board.
 * @param {number} moves How many there are.
 */
export function learnAnalysis(game, values, moves) {
  const results = values.map(({ result }) => result);
  const isWhole = values.length === moves;
  if (isWhole && values.every(({ score }) => score !== null)) {
    learn(game, pathOf(game), values.reduce((best, value) => (Number(value.score) > Number(best.score) ? value : best)));
  } else if (results.includes("win")) {
    learn(game, pathOf(game), { result: "win" });
  } else if (isWhole && !results.includes("unknown")) {
    learn(game, pathOf(game), { result: results.includes("draw") ? "draw" : "loss" });
  }
}

/**
 * Every move from a lost position leaves the opponent a win.
 * @param {State} game
 * @returns {Verdict | undefined}
 */
export function verdictOf(game) {
  const path = pathOf(game);
  const wasLost = path.length > 0 && verdicts.get(keyOf(game, path.slice(0, -1)))?.result === "loss";
  return verdicts.get(keyOf(game)) ?? (wasLost ? { result: "win" } : undefined);
}

function sentence() {
  const verdict = verdictOf(state);
  if (!verdict) return isOpenedIn(state) && keyOf(state) === keyOf(state, opened.path) ? opened.remark : "";
  if (verdict.result === "draw") return "With best play it is a draw.";
  const winner = sideAt(state, plyOf(state) + Number(verdict.result === "loss"));
  return `${winner.toUpperCase()} has a forced win${verdict.plies ? ` in ${inPlies(verdict.plies)}` : ""}.`;
}

/** The opened position's line from the start of the game, if the board is on it. */
function lineOnBoard() {
  const [path, line] = [pathOf(state), [...opened.path, ...opened.line]];
  return isOpenedIn(state) && opened.line.length > 0 && startsWith(path, opened.path) && startsWith(line, path) ? line : [];
}

/** The move that a step forward makes: the next of the game, or at its end the next of the line. */
export function nextMove() {
  const ply = plyOf(state);
  return lineOf(state).at(ply) ?? lineOnBoard().at(ply);
}

/** @param {boolean} [isFinished] Whether the position on the board is, once that is known. */
export function showVerdict(isFinished) {
  if (isFinished !== undefined) unfinished = isFinished ? undefined : keyOf(state);
  // Until the board has changed, the last sentence still fits it.
  if (isFinished || unfinished === keyOf(state)) say("verdict", isFinished ? "" : sentence());
  const line = lineOnBoard();
  const from = opened.path.length;
  area("solution").hidden = line.length === 0;
  say("line-title", opened.title);
  buttonsIn(area("line"), Math.max(0, line.length - from)).forEach((link, index) => {
    const path = line.slice(0, from + index + 1);
    link.textContent = line[from + index];
    link.className = sideAt(state, from + index);
    link.ariaCurrent = path.length === plyOf(state) ? "step" : null;
    link.onclick = () => update(reaching(state, path), "step");
  });
  button("forward").ariaDisabled = String(nextMove() === undefined);
}

/** The result comes first, since a distance may take far longer. Stepping through the game does not stop it. */
export function solveOpened() {
  const [game, path] = [state, pathOf(state)];
  solving.run(async (signal) => {
    /** @type {(options: object) => Promise<Solution>} */
    const solve = (options) => ask("solve", { ...question(game), seconds: SECONDS_FOR_A_RESULT, ...options }, signal, showBusy);
    opened = { id: game.id, path, remark: "Solving…", title: "", line: [] };
    showVerdict();
    const first = await solve({ weak: true });
    learn(game, path, first);
    opened.remark = "This position was not solved in time.";
    showVerdict();
    if (first.result === "unknown") return;

    const exact = await solve({ line: true, seconds: SECONDS_FOR_A_DISTANCE });
    learn(game, path, exact);
    const isBest = exact.line?.length === exact.plies;
    const solution = isBest ? exact : await solve({ weak: true, line: true });
    opened.line = solution.line ?? [];
    opened.title = isBest ? "Best play" : `A line that keeps the ${first.result === "draw" ? "draw" : "win"}`;
    learnLine(game, path, opened.line, solution);
    showVerdict();
  });
}

export function stopSolving() {
  solving.cancel();
  opened.remark = "";
}

/** @param {State} game */
export const isOpenedIn = (game) => opened.id === game.id;
