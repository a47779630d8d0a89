// Playing and analysing one game.

/** @import {Advice, Position, Value} from "./api.js" */
/** @import {Cause, State} from "./state.js" */
import { ask, Latest, stream } from "./api.js";
import { BoardView } from "./board.js";
import { choose, hintFor } from "./computer.js";
import { area, button, complain, say, showBusy } from "./dom.js";
import { expectWhole, Refusal } from "./failure.js";
import {
  afterMove, goTo, isPersons, keyOf, lastTurnOfPerson, lineOf, linesOf, otherSide, pathOf, plyOf, promoted, question, reaching, shared, sideAt,
} from "./lines.js";
import { readLink } from "./opening.js";
import { showPositionBox } from "./position_box.js";
import { consultChosen, loadProofs, proofs, showAdvice } from "./proofs.js";
import { showReview, stopReview } from "./reviewing.js";
import { beginGame, showForms, showGame } from "./setup.js";
import { state, update } from "./state.js";
import { isOpenedIn, learnAnalysis, nextMove, showVerdict, solveOpened, stopSolving } from "./verdict.js";
import { complainAt, ending } from "./words.js";

const MILLISECONDS_TO_SEE_A_MOVE = 350;
const MOST_EMPTY_CELLS_OF_A_TREE = 10;

/** @type {State | undefined} The last one that the solver has read. */
let lastRead;
/** @type {State | undefined} The one that the board shows. */
let shown;
/** The keys of the positions after Perfect's estimates. */
const estimates = new Set();

const board = new BoardView(area("board"), button("confirm"), ({ move }) => update({ ...afterMove(state, move), cause: "move" }));
const turn = new Latest((error, retry) => {
  const isCurrent = shown === state;
  say("status", isCurrent ? `${sideAt(state, plyOf(state)).toUpperCase()} to move` : "The position cannot be shown");
  if (!isCurrent) say("verdict", "");
  area("board").hidden = !isCurrent;
  board.dropPending();
  complainAt("problem")(error, retry);
});
const hint = new Latest((error, retry) => {
  say("note", "");
  complainAt("problem")(error, retry);
});

/**
 * @param {Advice | undefined} advice Of the proof that it plays from.
 * @param {AbortSignal} signal
 */
async function moveForComputer(advice, signal) {
  const level = state.proof ? "perfect" : state.level;
  const pause = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_TO_SEE_A_MOVE));
  const [choice] = await Promise.all([advice?.reply ? { ...advice.reply, estimate: false } : choose(state, level, signal), pause]);
  signal.throwIfAborted();
  const key = keyOf(state, [...pathOf(state), choice.move]);
  if (choice.estimate && level === "perfect") estimates.add(key);
  else estimates.delete(key);
  update({ ...afterMove(state, choice.move), cause: "move", note: state.cause === "go" ? state.note : "" }, "same");
}

/**
 * @param {number} moves
 * @param {AbortSignal} signal
 */
async function analyse(moves, signal) {
  /** @type {Map<number, Value>} */
  const values = new Map();
  board.showValues(values);
  for await (const value of stream("analyze", { ...question(state), updates: true }, signal, showBusy)) {
    board.showValues(values.set(value.cell, value));
    learnAnalysis(state, [...values.values()], moves);
    showVerdict();
  }
  expectWhole(values.size === moves);
}

/**
 * A link waits unless it begins a game. A return takes up what the page was doing.
 * @param {State} read
 * @returns {Cause}
 */
function causeAfter({ cause, earlier, problem, moves, position, proof }) {
  if (problem) return "look";
  if (cause === "link") return moves.length === 0 && (position === "" || proof !== "") ? "go" : "open";
  return earlier === "move" || earlier === "go" || earlier === "open" ? earlier : "look";
}

/**
 * Within one game, Back and Forward only move the board, as Undo does: the later moves stay.
 * @param {State} read
 * @returns {Partial<State>}
 */
function withLaterMoves(read) {
  if (lastRead?.id !== read.id) return {};
  return reaching({ ...lastRead, aside: 0, undone: read.undone || read.ply === Infinity }, pathOf(read), linesOf(read));
}

/** @param {AbortSignal} signal */
async function openLink(signal) {
  await loadProofs(signal);
  const read = await readLink(state, proofs, signal);
  update({ ...read, ...withLaterMoves(read), cause: causeAfter(read) }, "same");
}

/**
 * @param {Position} position
 * @param {boolean} isComputers
 * @param {boolean} isThinking
 */
function showPosition(position, isComputers, isThinking) {
  shown = state;
  area("board").hidden = false;
  showGame(position);
  showPositionBox(position);
  // While the computer waits, a person may try either side.
  board.show(position, !isThinking);
  area("falling").hidden = !position.gravity || position.depth === 1;
  button("hint").disabled = position.finished || isThinking;
  button("go").hidden = !isComputers || isThinking;
  const isSmall = position.board.replace(/[^.]/g, "").length <= MOST_EMPTY_CELLS_OF_A_TREE;
  button("search").disabled = !isSmall;
  button("search").title = isSmall ? "" : `For a position with at most ${MOST_EMPTY_CELLS_OF_A_TREE} empty cells`;
  say("status", position.finished ? ending(position, state.cause === "move" ? state.you : "")
    : `${position.to_move.toUpperCase()} ${isThinking ? "is thinking…" : "to move"}`);
  showVerdict(position.finished);
}

/**
 * Shows the position, and does what it calls for.
 * @param {AbortSignal} signal
 */
async function takeTurn(signal) {
  // A game that has ended stays the main line, whatever is tried after Undo.
  if (state.undone && (await ask("position", question(state, state.moves), signal)).finished) {
    return update({ undone: false, cause: state.cause }, "same");
  }
  /** @type {Position} */
  const position = await ask("position", question(state), signal);
  const isComputers = !position.finished && !isPersons(state, plyOf(state));
  const isThinking = isComputers && (state.cause === "move" || state.cause === "go");
  showPosition(position, isComputers, isThinking);
  if (position.finished) return;

  const consulted = await consultChosen(state, signal);
  const advice = consulted instanceof Refusal ? undefined : consulted;
  showAdvice(state, consulted);
  if (advice?.situation) board.showAdvice(advice, otherSide(state.you));
  showVerdict();
  if (state.cause === "open") solveOpened();
  if (state.analyse && (!isThinking || state.you === "none")) await analyse(position.legal.length, signal);
  if (isThinking) await moveForComputer(advice, signal);
}

export function showPlay() {
  board.close();
  hint.cancel();
  showBusy(false);
  button("go").hidden = button("hint").disabled = true;
  complain("problem", state.problem);
  if (state.cause === "link" || state.cause === "return") return turn.run(openLink);
  lastRead = state;
  if (state.cause !== "look" || !isOpenedIn(state)) stopSolving();
  showReview();
  showVerdict();
  showAdvice(state);
  showForms(state);
  button("undo").disabled = lastTurnOfPerson(state) < 0;
  complain("review-problem", "");
  const estimate = estimates.has(keyOf(state)) ? `${pathOf(state).at(-1)} is an estimate: the position was not solved in time.` : "";
  say("note", `${estimate} ${state.note}`.trim());
  turn.run(takeTurn);
}

export function stopPlay() {
  turn.cancel();
  hint.cancel();
  stopReview();
  stopSolving();
}

button("new").onclick = () => beginGame(state.proof ? {} : { position: "", first: "x" });
button("undo").onclick = () => update(goTo({ ...state, undone: true }, lastTurnOfPerson(state)));
button("back").onclick = () => plyOf(state) > 0 && update(goTo(state, plyOf(state) - 1), "step");
button("forward").onclick = () => {
  const move = nextMove();
  if (move) update(reaching(state, [...pathOf(state), move]), "step");
};
button("go").onclick = () => update({ cause: "go" }, "same");
button("resume").onclick = () => update(goTo(state, shared(lineOf(state), state.moves), 0));
button("promote").onclick = () => update(promoted(state), "same");
button("search").onclick = () => update({ view: "watch", subject: "play", step: 0 });
button("hint").onclick = () =>
  hint.run(async (signal) => {
    say("note", "Thinking…");
    const { move, cell, reason } = await hintFor(state, signal);
    board.showHint(cell);
    say("note", `Hint: ${move}, ${reason}.`);
    showVerdict();
  });
