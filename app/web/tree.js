// Draws one step of a search.

/** @import {Explanation} from "./api.js" */
/** @import {Replay} from "./steps.js" */
import { written } from "./steps.js";

const MOST_DRAWN_WHOLE = 64;
const MARGIN = 40;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * Every node, each parent above the middle of its children.
 * @param {number[][]} children
 */
function wholeLayout(children) {
  /** @type {Map<number, {column: number, row: number}>} */
  const places = new Map();
  let leaves = 0;
  /** @type {(node: number, row: number) => number} */
  const place = (node, row) => {
    const below = children[node].map((child) => place(child, row + 1));
    const column = below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : leaves++;
    places.set(node, { column, row });
    return column;
  };
  place(0, 0);
  return places;
}

/**
 * Only the children of the nodes on a path, a family to a row.
 * @param {number[][]} children
 * @param {number[]} path
 */
function pathLayout(children, path) {
  const rows = [[0], ...path.map((node) => children[node])];
  const widest = Math.max(...rows.map((row) => row.length));
  return new Map(rows.flatMap((nodes, row) =>
    nodes.map((node, index) => [node, { column: index + (widest - nodes.length) / 2, row }])));
}

/**
 * @param {HTMLElement} area
 * @param {Explanation} explanation
 * @param {Replay} replay
 * @param {number} step
 * @param {boolean} prunes
 */
export function drawTree(area, { tree, best_line }, { steps, states, children, prunedAt }, step, prunes) {
  const isOver = step === steps.length - 1;
  const path = [steps[step].node];
  for (let parent; (parent = tree[path[0]].parent) !== null; ) path.unshift(parent);
  for (const name of isOver ? best_line : []) {
    path.push(children[path[path.length - 1]].find((child) => tree[child].name === name) ?? 0);
  }
  const places = tree.length <= MOST_DRAWN_WHOLE ? wholeLayout(children) : pathLayout(children, path);
  const boardRows = tree[0].board?.split(/[/|]/).length ?? 0;
  const boxHeight = 30 + 14 * boardRows;
  const [across, down] = [prunes ? 96 : 62, boxHeight + 52];
  const pointOf = (/** @type {number} */ node) => {
    const { column, row } = places.get(node) ?? { column: 0, row: 0 };
    return { x: MARGIN + (column + 0.5) * across, y: 6 + row * down };
  };
  const width = Math.max(...[...places.keys()].map((node) => pointOf(node).x)) + across / 2;
  const rows = Math.max(...[...places.values()].map(({ row }) => row)) + 1;
  const height = rows * down - 20;

  area.replaceChildren();
  const scale = Math.min(1, Math.max(0.75, area.clientWidth / width));
  const svg = shape(area, "svg", { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale });
  const edges = shape(svg, "g", {});
  for (let row = 0; row < rows - 1; row++) {
    const level = (row % 2 === 0) === (tree[0].role === "max") ? "MAX" : "MIN";
    shape(svg, "text", { class: "level", x: 2, y: 6 + row * down + boxHeight / 2 }, level);
  }
  for (const node of places.keys()) {
    const { role, parent, value, board } = tree[node];
    const { x, y } = pointOf(node);
    const state = states[node].findLast((each) => each.step <= step);
    const status = prunedAt[node] <= step ? "pruned" : state ? "seen" : "waiting";
    const group = shape(svg, "g", { class: `node ${role} ${status} ${node === steps[step].node ? "current" : ""}` });
    shape(group, "rect", { x: x - 24, y, width: 48, height: boxHeight, rx: role === "leaf" ? 3 : 12 });
    board?.split(/[/|]/).forEach((row, index) => {
      shape(group, "text", { class: "stones", x, y: y + 12 + 14 * index }, [...row.replaceAll(".", "·")].join(" "));
    });
    const shown = state?.value ?? (role === "leaf" ? value : undefined);
    shape(group, "text", { class: "value", x, y: y + boxHeight - 15 }, shown === undefined ? "" : written(shown));
    if (prunes && state && role !== "leaf") {
      shape(group, "text", { class: "window", x, y: y + boxHeight + 11 }, `α=${written(state.alpha)} β=${written(state.beta)}`);
    }
    if (parent === null) continue;
    const from = pointOf(parent);
    const top = from.y + boxHeight + (prunes ? 20 : 0);
    const kind = isOver && path.includes(node) ? "best" : status;
    shape(edges, "line", { class: kind, x1: from.x, y1: top, x2: x, y2: y });
    if (status === "pruned" && !(prunedAt[parent] <= step)) {
      shape(svg, "text", { class: "cut", x: (from.x + x) / 2, y: (top + y) / 2 }, "✕");
    }
  }
  area.scrollLeft = pointOf(steps[step].node).x * scale - area.clientWidth / 2;
}
