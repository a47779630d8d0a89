// Turns the server's record of a search into steps that can be shown one at a time.

/** @import {Explanation, Figure} from "./api.js" */

/**
 * @typedef {{node: number, text: string, visited: number}} Step
 * @typedef {{step: number, value?: number, alpha: number, beta: number}} State A node from a step on.
 * @typedef {{steps: Step[], states: State[][], children: number[][], prunedAt: number[]}} Replay
 */

/** @param {Figure} figure */
const numberOf = (figure) => (figure === "inf" ? Infinity : figure === "-inf" ? -Infinity : figure);

/** @param {Figure} figure */
export const written = (figure) => String(numberOf(figure)).replace("Infinity", "∞").replace("-", "−");

/**
 * @param {Explanation} explanation
 * @param {boolean} prunes
 * @returns {Replay}
 */
export function replay({ tree }, prunes) {
  /** @type {Replay} */
  const made = { steps: [], states: tree.map(() => []), children: tree.map(() => []), prunedAt: [] };
  tree.forEach(({ parent }, node) => parent !== null && made.children[parent].push(node));
  let visited = 0;

  /** @type {(node: number, state: Omit<State, "step">, text: string) => void} */
  const add = (node, state, text) => {
    made.states[node].push({ ...state, step: made.steps.length });
    made.steps.push({ node, text, visited });
  };

  /** @type {(node: number) => void} */
  const prune = (node) => {
    made.prunedAt[node] = made.steps.length;
    made.children[node].forEach(prune);
  };

  /** @type {(node: number) => number} */
  const visit = (node) => {
    const facts = tree[node];
    const children = made.children[node];
    const result = numberOf(prunes ? facts.result : facts.value);
    const who = facts.role.toUpperCase();
    let [alpha, beta] = [numberOf(facts.alpha), numberOf(facts.beta)];
    const window = () => (prunes ? `, with α = ${written(alpha)} and β = ${written(beta)}` : "");
    if (children.length === 0) {
      const below = prunes ? facts.nodes_visited : facts.nodes;
      const what = facts.role !== "leaf" ? `A search of ${below} nodes from here returns`
        : facts.board ? "The game is over, and scores" : "This leaf is";
      visited += below;
      add(node, { value: result, alpha, beta }, `${what} ${written(result)}.`);
      return result;
    }
    visited++;
    add(node, { alpha, beta }, `${who} is to choose${window()}.`);
    let value = who === "MAX" ? -Infinity : Infinity;
    for (const [place, child] of children.entries()) {
      const returned = visit(child);
      value = who === "MAX" ? Math.max(value, returned) : Math.min(value, returned);
      if (who === "MAX") alpha = Math.max(alpha, value);
      else beta = Math.min(beta, value);
      const rest = children.slice(place + 1);
      const isCut = prunes && rest.length > 0 && tree[rest[0]].pruned;
      if (isCut) rest.forEach(prune);
      const next = isCut ? ` Cut-off: α ≥ β, so the rest cannot matter. It returns ${written(result)}.`
        : rest.length > 0 ? ""
        : node === 0 ? ` The value of the tree is ${written(result)}.` : ` It returns ${written(result)}.`;
      add(node, { value, alpha, beta },
        `${who} gets ${written(returned)}. Its best is ${written(value)}${window()}.${next}`);
      if (isCut) break;
    }
    return result;
  };

  visit(0);
  return made;
}
