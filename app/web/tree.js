// Draws one step of a search.

/** @import {Explanation} from "./api.js" */
/** @import {Replay} from "./steps.js" */
import { written } from "./steps.js";

// In pixels, for each column of nodes.
const [NARROWEST, ROOM_FOR_A_WINDOW, WIDEST] = [34, 88, 110];
const LEAST_ZOOM_TO_READ = 0.45;

/**
 * @param {Node} parent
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
 * Only the children of the nodes on a path, a family to a row, and of a large family those that fit.
 * @param {number[][]} children
 * @param {number[]} path
 * @param {number} most
 */
function pathLayout(children, path, most) {
  const rows = [[0], ...path.map((node, depth) => {
    const middle = children[node].indexOf(path[depth + 1]);
    const first = Math.max(0, Math.min(middle - Math.floor(most / 2), children[node].length - most));
    return children[node].slice(first, first + most);
  })];
  const widest = Math.max(...rows.map((row) => row.length));
  return new Map(rows.flatMap((nodes, row) =>
    nodes.map((node, index) => [node, { column: index + (widest - nodes.length) / 2, row }])));
}

/**
 * Scrolls the area alone, and only if the node is not in it.
 * @param {HTMLElement} area
 * @param {Element} node
 */
function keepInView(area, node) {
  const [inner, { left, top }] = [node.getBoundingClientRect(), area.getBoundingClientRect()];
  const [x, y] = [inner.left - left, inner.top - top];
  if (x < 0 || x + inner.width > area.clientWidth) area.scrollLeft += x + (inner.width - area.clientWidth) / 2;
  if (y < 0 || y + inner.height > area.clientHeight) area.scrollTop += y + (inner.height - area.clientHeight) / 2;
}

/**
 * Keeps one size from step to step, so that nothing moves under the reader. Returns the number of nodes
 * drawn, and the zoom at which they would all fit the area.
 * @param {HTMLElement} area
 * @param {Explanation} explanation
 * @param {Replay} replay
 * @param {{step: number, isWhole: boolean, zoom: number}} view
 */
export function drawTree(area, { tree, best_line }, { prunes, steps, states, children, prunedAt }, { step, isWhole, zoom }) {
  const isOver = step === steps.length - 1;
  const path = [steps[step].node];
  for (let parent; (parent = tree[path[0]].parent) !== null; ) path.unshift(parent);
  for (const name of isOver ? best_line : []) {
    path.push(children[path[path.length - 1]].find((child) => tree[child].name === name) ?? 0);
  }

  const room = area.clientWidth;
  const most = Math.max(2, Math.floor(room / NARROWEST));
  const places = isWhole ? wholeLayout(children) : pathLayout(children, path, most);
  const columns = Math.max(...[...places.values()].map(({ column }) => column)) + 1;
  const widest = isWhole ? columns : Math.min(most, Math.max(...children.map((below) => below.length)));
  const across = Math.max(NARROWEST, Math.min(WIDEST, room / widest));
  const width = Math.max(room, widest * across);
  const boxWidth = Math.min(52, across - 3);
  /** @type {(node: number) => string[]} */
  const rowsOf = (node) => {
    const rows = tree[node].board?.replaceAll(".", "·").split(/[/|]/) ?? [];
    return rows.length <= 4 && rows[0]?.length <= 4 ? rows : [];
  };
  const nameHeight = tree[0].board ? 14 : 0;
  const boxHeight = 26 + nameHeight + 12 * rowsOf(0).length;
  const down = boxHeight + 46;
  const pointOf = (/** @type {number} */ node) => {
    const { column, row } = places.get(node) ?? { column: 0, row: 0 };
    return { x: width / 2 + (column - (columns - 1) / 2) * across, y: 18 + row * down };
  };
  /** @type {(node: number) => number} */
  const levelsOf = (node) => 1 + Math.max(0, ...children[node].map(levelsOf));
  const levels = levelsOf(0);

  const height = levels * down - 8;
  // A very wide tree would shrink to a thread, so past reading size it is only narrowed.
  const heightZoom = Math.max(zoom, Math.min(LEAST_ZOOM_TO_READ, area.clientHeight / height));
  const svg = shape(document.createDocumentFragment(), "svg", {
    viewBox: `0 0 ${width} ${height}`, width: width * zoom, height: height * heightZoom, preserveAspectRatio: "none",
    class: zoom < heightZoom ? "outline" : "",
  });
  const edges = shape(svg, "g", {});
  const drawnLevels = Math.max(...[...places.values()].map(({ row }) => row)) + 1;
  for (let row = 0; row < Math.min(drawnLevels, levels - 1); row++) {
    const level = (row % 2 === 0) === (tree[0].role === "max") ? "MAX" : "MIN";
    shape(svg, "text", { class: "level", x: 0, y: 9 + row * down }, level);
  }
  /** @type {(parent: Element, className: string, x: number, y: number, text: string) => void} */
  const fitted = (parent, className, x, y, text) => {
    const squeeze = text.length * 8.5 > boxWidth ? { textLength: boxWidth - 4, lengthAdjust: "spacingAndGlyphs" } : undefined;
    shape(parent, "text", { class: className, x, y, ...squeeze }, text);
  };
  for (const node of places.keys()) {
    const { role, parent, value, name, board } = tree[node];
    const { x, y } = pointOf(node);
    const state = states[node].findLast((each) => each.step <= step);
    const status = prunedAt[node] <= step ? "pruned" : state ? "seen" : "waiting";
    const group = shape(svg, "g", { class: `node ${role} ${status} ${node === steps[step].node ? "current" : ""}` });
    shape(group, "rect", { x: x - boxWidth / 2, y, width: boxWidth, height: boxHeight, rx: role === "leaf" ? 3 : 10 });
    if (board && parent !== null) shape(group, "text", { class: "name", x, y: y + 10 }, name);
    rowsOf(node).forEach((row, index) => {
      shape(group, "text", { class: "stones", x, y: y + 9 + nameHeight + 12 * index }, row);
    });
    fitted(group, "value", x, y + boxHeight - 13, state?.label || (role === "leaf" ? written(value) : ""));
    if (prunes && state && role !== "leaf" && (across >= ROOM_FOR_A_WINDOW || path.includes(node))) {
      const middle = Math.min(Math.max(x, ROOM_FOR_A_WINDOW / 2), width - ROOM_FOR_A_WINDOW / 2);
      shape(group, "text", { class: "window", x: middle, y: y + boxHeight + 10 }, `α=${written(state.alpha)} β=${written(state.beta)}`);
    }
    if (parent === null) continue;
    const from = pointOf(parent);
    const top = from.y + boxHeight + (prunes && (across >= ROOM_FOR_A_WINDOW || path.includes(parent)) ? 18 : 0);
    const kind = isOver && path.includes(node) ? "best" : status;
    shape(edges, "line", { class: kind, x1: from.x, y1: top, x2: x, y2: y });
    if (status === "pruned" && !(prunedAt[parent] <= step)) {
      shape(svg, "text", { class: "cut", x: (from.x + 3 * x) / 4, y: (top + 3 * y) / 4 }, "✕");
    }
  }
  area.replaceChildren(svg);
  keepInView(area, svg.querySelector(".current") ?? svg);
  return { drawn: places.size, fittingZoom: Math.min(1, room / width, area.clientHeight / height) };
}
