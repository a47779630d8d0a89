// Turns the solver's record of a search into steps that can be shown one at a time.

/** @import {Explanation, Figure} from "./api.js" */
import { otherSide } from "./lines.js";
import { listed } from "./words.js";

/**
 * @typedef {{node: number, text: string, visited: number}} Step
 * @typedef {{step: number, label: string, alpha: number, beta: number}} NodeState A node from a step on.
 * @typedef {{prunes: boolean, steps: Step[], states: NodeState[][], parents: (number | null)[],
 *   children: number[][], prunedAt: number[]}} Replay
 * @typedef {{value: number, sign: "" | "≤" | "≥"}} Returned A value, or a bound on one.
 */

/** @param {Figure} figure */
const numberOf = (figure) => (figure === "inf" ? Infinity : figure === "-inf" ? -Infinity : figure);

/** @param {Figure} figure */
export const written = (figure) => String(numberOf(figure)).replace("Infinity", "∞").replace("-", "−");

/** @param {Returned} returned */
const inWords = ({ value, sign }) => `${{ "": "", "≤": "at most ", "≥": "at least " }[sign]}${written(value)}`;

/** @param {Explanation} explanation */
function winner({ value, to_move, tree }) {
  if (!to_move) return "";
  const side = (numberOf(value) > 0 ? to_move : otherSide(to_move)).toUpperCase();
  if (tree[0].role === "leaf") return value === 0 ? " It is a draw." : ` ${side} has won.`;
  return ` ${to_move.toUpperCase()} is to move, and with best play ${value === 0 ? "it is a draw" : `${side} wins`}.`;
}

/**
 * By minimax's values, since alpha-beta has only bounds for them.
 * @param {Explanation} explanation
 */
function equallyGood({ value, to_move, tree }) {
  const names = tree.filter((node) => node.parent === 0 && node.value === value).map(({ name }) => name);
  if (names.length < 2) return ` No other ${to_move ? "move" : "child"} is as good.`;
  return ` ${to_move ? "The moves" : "Children"} ${listed(names, "and")} are equally good.`;
}

/** @param {Explanation} explanation */
function conclusion(explanation) {
  const { value, best_line, to_move, tree } = explanation;
  const last = best_line.reduce((above, move) => tree.findIndex(({ parent, name }) => parent === above && name === move), 0);
  return `The value of the tree is ${written(value)}. The best ${to_move ? "move is" : "choice is child"} ${best_line[0]}, ` +
    `and the best line ${tree[last].role === "leaf" ? "is" : "begins"} ${best_line.join(" → ")}.` +
    equallyGood(explanation) + winner(explanation);
}

/**
 * @param {Explanation} explanation
 * @param {boolean} prunes
 * @returns {Replay}
 */
export function replay(explanation, prunes) {
  const { tree, to_move } = explanation;
  const parents = tree.map(({ parent }) => parent);
  /** @type {Replay} */
  const made = { prunes, steps: [], states: tree.map(() => []), parents, children: tree.map(() => []), prunedAt: [] };
  parents.forEach((parent, node) => parent !== null && made.children[parent].push(node));
  let visited = 0;

  /** @type {(node: number) => void} */
  const prune = (node) => {
    made.prunedAt[node] = made.steps.length;
    made.children[node].forEach(prune);
  };

  /** @type {(node: number) => Returned} */
  const visit = (node) => {
    const facts = tree[node];
    const children = made.children[node];
    const isMax = facts.role === "max";
    const who = `${facts.role}${to_move ? ` (${isMax ? to_move : otherSide(to_move)})` : ""}`.toUpperCase();
    let [alpha, beta] = [numberOf(facts.alpha), numberOf(facts.beta)];
    const window = () => (prunes ? `, with α = ${written(alpha)} and β = ${written(beta)}` : "");
    /** @type {(shown: Returned | undefined, text: string) => void} */
    const add = (shown, text) => {
      made.states[node].push({ step: made.steps.length, label: shown ? shown.sign + written(shown.value) : "", alpha, beta });
      made.steps.push({ node, text, visited });
    };

    // Where anything below was pruned, a result outside the window is only a bound.
    const value = numberOf(prunes ? facts.result : facts.value);
    const isWhole = !prunes || facts.nodes_visited === facts.nodes;
    /** @type {Returned} */
    const result = { value, sign: isWhole ? "" : value <= alpha && value > -Infinity ? "≤" : value >= beta && value < Infinity ? "≥" : "" };
    if (children.length === 0) {
      const below = prunes ? facts.nodes_visited : facts.nodes;
      const what = facts.role !== "leaf" ? `A search of ${below} nodes from here returns`
        : facts.board ? "The game is over, and scores" : "This leaf is";
      visited += below;
      add(result, `${what} ${inWords(result)}.${node === 0 ? ` That is the value of the tree.${winner(explanation)}` : ""}`);
      return result;
    }
    const farewell = node === 0 ? conclusion(explanation) : `It returns ${inWords(result)}.`;
    visited++;
    add(undefined, `${who} is to choose${window()}.`);
    let best = isMax ? -Infinity : Infinity;
    /** @type {Returned | undefined} What the node is sure of so far. */
    let sure;
    for (const [place, child] of children.entries()) {
      const returned = visit(child);
      const better = isMax ? Math.max : Math.min;
      best = better(best, returned.value);
      if (returned.sign !== (isMax ? "≤" : "≥")) sure = { value: better(sure?.value ?? returned.value, returned.value), sign: isMax ? "≥" : "≤" };
      if (isMax) alpha = Math.max(alpha, best);
      else beta = Math.min(beta, best);
      const rest = children.slice(place + 1);
      const isCut = prunes && rest.length > 0 && tree[rest[0]].pruned;
      if (isCut) rest.forEach(prune);
      const isDone = isCut || rest.length === 0;
      add(isDone ? result : sure, `${who} gets ${inWords(returned)}${facts.board ? ` from ${tree[child].name}` : ""}. ` +
        `Its best is ${written(best)}${window()}.${isCut ? " Cut-off: α ≥ β, so the rest cannot matter." : ""}${isDone ? ` ${farewell}` : ""}`);
      if (isCut) break;
    }
    return result;
  };

  visit(0);
  return made;
}

/**
 * The step at which the search is done with the subtree that it is in, or at the root, with the next.
 * @param {Replay} search
 * @param {number} step
 */
export function stepAfterSubtree({ steps, states, parents }, step) {
  const lastOf = (/** @type {number} */ node) => states[node][states[node].length - 1].step;
  if (step + 1 === steps.length) return step;
  const { node } = steps[step];
  const open = lastOf(node) > step ? node : parents[node] ?? 0;
  return open === 0 && steps[step + 1].node === 0 ? step + 1 : lastOf(open === 0 ? steps[step + 1].node : open);
}
