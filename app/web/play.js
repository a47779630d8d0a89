// Playing and analysing one game.

/** @import {Choice, Position, Result, Value} from "./api.js" */
import { recall, remember } from "./address.js";
import { ask, Latest, stream } from "./api.js";
import { BoardView } from "./board.js";
import { area, button, input, say, select } from "./dom.js";
import { showFindings, showMoves } from "./history.js";
import { onGameChosen, showGame } from "./setup.js";
import { ending, inWords } from "./words.js";

const SECONDS_FOR_A_MOVE = 3;
const MILLISECONDS_TO_SEE_A_MOVE = 350;

let game = "tictactoe";
/** @type {string[]} */
let moves = [];
let ply = 0;
let seed = 0;
/** @type {Result[]} */
let results = [];

const board = new BoardView(area("board"), ({ move }) => play(move));
const showError = (/** @type {Error} */ error) => say("note", error);
const opening = new Latest(showError);
const turn = new Latest(showError);
const hint = new Latest(showError);
const review = new Latest((error) => say("findings", error));

const you = () => select("you").value;
const isPersons = (/** @type {number} */ at) => you() === "both" || you() === "xo"[at % 2];
const question = (at = ply) => ({ game, position: moves.slice(0, at).join(",") });
const onBusy = () => say("note", "The server is busy. Waiting for a turn…");

/**
 * @param {AbortSignal} signal
 * @param {string} level
 * @returns {Promise<Choice>}
 */
function choose(signal, level) {
  const depth = level === "perfect" ? {} : { plies: Number(level) };
  return ask("move", { ...question(), ...depth, seed, seconds: SECONDS_FOR_A_MOVE }, signal, onBusy);
}

/** @param {AbortSignal} signal */
async function moveForComputer(signal) {
  const level = select("level").value;
  const pause = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_TO_SEE_A_MOVE));
  const [choice] = await Promise.all([choose(signal, level), pause]);
  signal.throwIfAborted();
  const isGuess = choice.estimate && level === "perfect";
  play(choice.move, isGuess ? `${choice.move} is an estimate: the position was not solved in time.` : "");
}

/** @param {AbortSignal} signal */
async function analyse(signal) {
  /** @type {Value[]} */
  const values = [];
  board.showValues(values);
  for await (const value of stream("analyze", question(), signal, onBusy)) {
    values.push(value);
    board.showValues(values);
  }
}

/** Shows the position, and starts what it calls for. */
function refresh(note = "") {
  board.close();
  hint.cancel();
  remember({
    game,
    moves: moves.join(","),
    ply: ply < moves.length ? String(ply) : "",
    you: you(),
    level: select("level").value,
    analyse: input("analyse").checked ? "1" : "",
  });
  showMoves(moves, ply, results, go);
  area("legend").hidden = !input("analyse").checked;
  button("undo").disabled = lastTurnOfPerson() < 0;
  say("note", note);
  turn.run(async (signal) => {
    /** @type {Position} */
    const position = await ask("position", question(), signal);
    // While looking back through the game, the computer waits and a person may try either side.
    const isComputers = !position.finished && ply === moves.length && !isPersons(ply);
    const side = position.to_move.toUpperCase();
    board.show(position, !isComputers);
    button("hint").disabled = position.finished || isComputers;
    say("status", position.finished ? ending(position, you()) : `${side} ${isComputers ? "is thinking…" : "to move"}`);
    if (isComputers && you() === "none" && input("analyse").checked) await analyse(signal);
    if (isComputers) await moveForComputer(signal);
    else if (input("analyse").checked && !position.finished) await analyse(signal);
  });
}

/** @param {string[]} line */
function setMoves(line, note = "") {
  review.cancel();
  say("findings", "");
  [moves, ply, results] = [line, line.length, []];
  refresh(note);
}

/** @param {string} move */
function play(move, note = "") {
  setMoves([...moves.slice(0, ply), move], note);
}

/** @param {number} to */
function go(to) {
  ply = to;
  refresh();
}

function lastTurnOfPerson() {
  return isPersons(ply - 1) ? ply - 1 : isPersons(ply - 2) ? ply - 2 : -1;
}

/**
 * The server reads the game and the moves first, so a bad one leaves the game in hand as it was.
 * @param {string} spec
 */
function open(spec, line = "", at = Infinity) {
  opening.run(async (signal) => {
    /** @type {Position} */
    const position = await ask("position", { game: spec, position: line }, signal);
    if (!position.played) throw new Error("The URL must give the position as a list of moves.");
    showGame(position);
    game = position.game;
    seed = Math.floor(Math.random() * 1e9);
    setMoves(position.played.map(({ move }) => move));
    if (at >= 0 && at < moves.length) go(at);
  });
}

export function startPlay() {
  for (const name of ["you", "level"]) {
    select(name).value = recall(name, "");
    if (select(name).selectedIndex < 0) select(name).selectedIndex = 0;
  }
  input("analyse").checked = recall("analyse", "") !== "";
  open(recall("game", "tictactoe"), recall("moves", ""), parseInt(recall("ply", "")));
}

export function stopPlay() {
  for (const work of [opening, turn, hint, review]) work.cancel();
}

onGameChosen(open);
for (const name of ["you", "level", "analyse"]) area(name).onchange = () => refresh();
button("new").onclick = () => open(game);
button("undo").onclick = () => setMoves(moves.slice(0, lastTurnOfPerson()));
button("back").onclick = () => go(ply - 1);
button("forward").onclick = () => go(ply + 1);
button("hint").onclick = () =>
  hint.run(async (signal) => {
    say("note", "Thinking…");
    const choice = await choose(signal, "perfect");
    board.showHint(choice.cell);
    say("note", `Hint: ${choice.move}, ${choice.estimate ? "an estimate" : `for ${inWords(choice)}`}.`);
  });
button("review").onclick = () =>
  review.run(async (signal) => {
    say("findings", "Solving each position…");
    for await (const { ply: at, result } of stream("review", question(moves.length), signal, onBusy)) {
      results[at] = result;
      showMoves(moves, ply, results, go);
    }
    showFindings(moves, results);
  });
