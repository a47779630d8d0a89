// The form that says which tree is to be watched.

import { bodyOf } from "./api.js";
import { area, complain, input, select } from "./dom.js";
import { question } from "./lines.js";
import { state, update } from "./state.js";
import { inPageWords } from "./words.js";

/** As in `scores =`. */
const DECLARATION = /^\s*[a-z][^=]*=/i;
const BEGINS_AS_A_TREE = /^\s*([[({]|[-+−–]?(\.?\d|∞|inf))/i;

/** @param {string} text */
function shapeOf(text) {
  const numbers = text.replace(DECLARATION, "");
  if (!BEGINS_AS_A_TREE.test(numbers)) return "position";
  return /[[({].*[[({]/s.test(numbers) ? "nested" : "flat";
}

/** What the solver is to search. */
export function subject() {
  const { source, branching, root } = state;
  if (state.subject === "play") return question(state);
  return state.subject === "moves" || shapeOf(source) === "position" ? { position: source } : { tree: source, branching, root };
}

function enableWhatApplies() {
  const shape = shapeOf(input("source").value);
  input("as-moves").disabled = shape !== "flat";
  if (shape !== "flat") input("as-moves").checked = false;
  select("root").disabled = shape === "position" || input("as-moves").checked;
  input("branching").disabled = select("root").disabled || shape !== "flat";
}

export function showSubject() {
  input("source").value = state.subject === "play" ? "" : state.source;
  input("source").placeholder = state.subject === "play" ? "The position in Play" : "";
  input("as-moves").checked = state.subject === "moves";
  input("branching").value = String(state.branching);
  select("root").value = state.root;
  enableWhatApplies();
}

/** @param {() => void} onEdit Hears that the form no longer has the tree that was loaded. */
export function followTyping(onEdit) {
  input("source").oninput = () => {
    enableWhatApplies();
    complain("subject-problem", "");
    onEdit();
  };
}

function load() {
  enableWhatApplies();
  if (!input("branching").reportValidity()) return;
  const source = input("source").value;
  try {
    bodyOf({ source }); // Nor would it fit a URL.
  } catch (error) {
    return complain("subject-problem", inPageWords(/** @type {Error} */ (error)));
  }
  const isFromPlay = state.subject === "play" && source === "";
  update({
    subject: isFromPlay ? "play" : input("as-moves").checked ? "moves" : "", source: source || state.source,
    branching: input("branching").disabled ? state.branching : input("branching").valueAsNumber,
    root: select("root").value, step: 0, cause: "open",
  });
}

area("subject").onsubmit = (event) => {
  event.preventDefault();
  load();
};
for (const name of ["root", "branching", "as-moves"]) area(name).onchange = load;
for (const example of document.querySelectorAll(".examples button")) {
  example.addEventListener("click", () => update({ source: example.textContent ?? "", subject: "", branching: 2, step: 0, cause: "open" }));
}
