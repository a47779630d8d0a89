// The page's state is one value. The URL and the screen both follow from it, and only `update` and
// the browser's own navigation change it.

/** What the URL holds after its #, with the values that it leaves out. docs/playing.md has the meanings. */
const DEFAULTS = {
  view: "",
  game: "tictactoe",
  proof: "",
  position: "",
  first: "x",
  moves: /** @type {string[]} */ ([]),
  branch: /** @type {number[]} */ ([]),
  variation: /** @type {string[][]} */ ([]),
  aside: 0,
  ply: Infinity,
  undone: false,
  you: "x",
  level: "perfect",
  analyse: false,
  source: "[3,5,6,9,1,2,0,-1]",
  subject: "",
  branching: 2,
  root: "max",
  algorithm: "alphabeta",
  step: 0,
};

/** @type {Record<string, RegExp>} */
const CHOICES = {
  view: /^watch$/,
  first: /^o$/,
  branch: /^\d+(,\d+)*$/,
  you: /^(o|both|none)$/,
  level: /^[1246]$/,
  subject: /^(moves|play)$/,
  root: /^min$/,
  algorithm: /^minimax$/,
};

/**
 * How the state came about. The solver has not yet read a `link`, or a `return` by Back, Forward or a
 * reload. The computer moves only after a `move`, or when it is told to `go`. It solves a position that
 * someone has asked to `open`.
 * @typedef {"link" | "return" | "open" | "look" | "move" | "go"} Cause
 *
 * The states of one game have one `id`. A `return` has the cause that the state had `earlier`.
 * @typedef {typeof DEFAULTS & {id: number, cause: Cause, earlier?: Cause, note: string, problem: string}} State
 */

/**
 * @param {string} key
 * @param {string} text
 * @param {unknown} otherwise
 */
function readValue(key, text, otherwise) {
  if (key === "moves") return text.split(",");
  if (key === "branch") return text.split(",").map(Number);
  if (key === "variation") return text.split(";").map((moves) => moves.split(","));
  if (typeof otherwise === "number") return /^\d+$/.test(text) ? Number(text) : otherwise;
  return typeof otherwise === "boolean" ? text !== "0" : text;
}

/** @returns {State} */
function fromUrl() {
  const given = new URLSearchParams(location.hash.slice(1));
  const read = Object.entries(DEFAULTS).map(([key, otherwise]) => {
    const text = given.get(key);
    return [key, !text || CHOICES[key]?.test(text) === false ? otherwise : readValue(key, text, otherwise)];
  });
  const { id = Math.random(), cause: earlier } = history.state ?? {};
  return { ...Object.fromEntries(read), id, cause: history.state ? "return" : "link", earlier, note: "", problem: "" };
}

/** @param {State} state */
function urlOf(state) {
  /** @type {Record<string, unknown>} */
  const values = { ...state, variation: state.variation.join(";") };
  const written = Object.entries(DEFAULTS)
    .filter(([key, otherwise]) => String(values[key]) !== String(otherwise))
    .map(([key]) => [key, values[key] === true ? "1" : String(values[key])]);
  return `#${String(new URLSearchParams(written)).replace(/%2C|%2F|%3A|%3B/g, decodeURIComponent)}`;
}

export let state = fromUrl();

/** @type {(state: State) => void} */
let show = () => {};

/** @param {(state: State) => void} onChange */
export function follow(onChange) {
  show = onChange;
  addEventListener("popstate", () => show((state = fromUrl())));
  show(state);
}

/**
 * A `new` entry is one that Back can undo. A run of steps shares one.
 * @param {"new" | "step" | "same"} entry
 */
function writeUrl(entry) {
  const url = urlOf(state);
  const isNew = url !== (location.hash || "#") && entry !== "same" && !(entry === "step" && history.state?.entry === "step");
  try {
    const kept = { entry: isNew ? entry : history.state?.entry, id: state.id, cause: state.cause };
    history[isNew ? "pushState" : "replaceState"](kept, "", url);
  } catch {
    setTimeout(writeUrl, 1000, entry); // Browsers refuse a flood of these.
  }
}

/**
 * @param {Partial<State>} changes
 * @param {"new" | "step" | "same"} entry
 */
export function update(changes, entry = "new") {
  state = { ...state, cause: "look", earlier: undefined, note: "", problem: "", ...changes };
  writeUrl(entry);
  show(state);
}
