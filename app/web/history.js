// The lists of moves: the main line, and under it each variation.

/** @import {Fault} from "./review.js" */
/** @import {State} from "./state.js" */
import { area, button, buttonsIn, fill, make } from "./dom.js";
import { goTo, keyOf, lineOf, linesOf, plyOf, sideAt } from "./lines.js";
import { update } from "./state.js";

/**
 * @param {Element} list
 * @param {State} state
 * @param {number} aside The number of the line.
 * @param {Map<string, Fault>} faults
 */
function showLine(list, state, aside, faults) {
  const line = linesOf(state)[aside];
  const from = state.branch[aside - 1] ?? 0;
  const current = keyOf(state);
  buttonsIn(list, line.length - from).forEach((link, index) => {
    const ply = from + index + 1;
    const key = keyOf(state, line.slice(0, ply));
    const fault = faults.get(key);
    link.textContent = `${line[ply - 1]}${fault ? (fault.results > 0 ? " ??" : " ?") : ""}`;
    link.className = `${sideAt(state, ply - 1)} ${fault ? "mistake" : ""}`;
    link.title = fault?.text ?? `Ply ${ply}`;
    link.ariaCurrent = key === current ? "step" : null;
    link.onclick = () => update(goTo({ ...state, undone: false }, ply, aside), "step");
  });
}

function newVariation() {
  const item = make("li");
  item.append(make("span", "small"), make("ol", "moves"));
  return item;
}

/**
 * @param {State} state
 * @param {Map<string, Fault>} faults By the key of the position after the move.
 */
function showVariations(state, faults) {
  /** @type {number[]} The plies at which the variations around this one branch off. */
  let enclosing = [];
  fill(area("variations"), state.variation.length, newVariation).forEach((item, index) => {
    const branch = state.branch[index];
    enclosing = [...enclosing.filter((ply) => ply < branch), branch];
    item.style.setProperty("--depth", String(enclosing.length - 1));
    const [heading, list] = item.children;
    list.ariaLabel = heading.textContent = `Instead, from ply ${branch + 1}`;
    showLine(list, state, index + 1, faults);
  });
}

/**
 * @param {State} state
 * @param {Map<string, Fault>} faults By the key of the position after the move.
 */
export function showMoves(state, faults) {
  showLine(area("moves"), state, 0, faults);
  showVariations(state, faults);
  for (const name of ["resume", "promote"]) button(name).hidden = state.aside === 0;
  const [ply, length] = [plyOf(state), lineOf(state).length];
  // A disabled button would lose the focus.
  button("back").ariaDisabled = String(ply === 0);
  area("ply").textContent = `Ply ${ply} of ${length}`;
  button("review").disabled = length === 0;
}
