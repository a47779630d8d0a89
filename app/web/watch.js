// Stepping through minimax and alpha-beta.

/** @import {Explanation} from "./api.js" */
/** @import {Replay} from "./steps.js" */
import { recall, remember } from "./address.js";
import { ask, Latest } from "./api.js";
import { area, button, input, say, select } from "./dom.js";
import { replay } from "./steps.js";
import { drawTree } from "./tree.js";

const MILLISECONDS_FOR_A_STEP = 700;

/** @type {Explanation | undefined} */
let explanation;
/** @type {Replay | undefined} */
let search;
/** @type {number | undefined} */
let timer;

const loading = new Latest((error) => say("narration", error));
const prunes = () => select("algorithm").value === "alphabeta";
const currentStep = () => input("timeline").valueAsNumber;

function pause() {
  clearInterval(timer);
  timer = undefined;
  button("run").textContent = "Run";
}

/** @param {number} wanted */
function show(wanted) {
  if (!explanation || !search) return;
  const last = search.steps.length - 1;
  const step = Math.min(Math.max(wanted, 0), last);
  Object.assign(input("timeline"), { max: String(last), value: String(step) });
  button("step-back").disabled = step === 0;
  for (const name of ["step", "run", "finish"]) button(name).disabled = step === last;
  if (step === last) pause();
  const [soFar, minimax, alphabeta] = [search.steps[step].visited, explanation.nodes, explanation.nodes_visited]
    .map((count) => count.toLocaleString("en"));
  say("narration", search.steps[step].text);
  say("counts", `Nodes so far: ${soFar}. In all, minimax visits ${minimax} and alpha-beta ${alphabeta}.`);
  drawTree(area("tree"), explanation, search, step, prunes());
}

function restart() {
  pause();
  search = explanation && replay(explanation, prunes());
  show(0);
}

function load() {
  const source = input("source").value;
  const [branching, root] = [input("branching").valueAsNumber, select("root").value];
  const isTree = source.trim().startsWith("[");
  remember({ source, branching: String(branching), root });
  pause();
  loading.run(async (signal) => {
    explanation = await ask("tree", isTree ? { tree: source, branching, root } : { position: source }, signal);
    say("scale", isTree ? "" : "The side to move is MAX. A win scores 10 − depth and a loss depth − 10, " +
      "where the depth is 0 after the first move.");
    restart();
  });
}

export function startWatch() {
  input("source").value = recall("source", "[3,5,6,9,1,2,0,-1]");
  input("branching").value = recall("branching", "2");
  select("root").value = recall("root", "max");
  load();
}

export function stopWatch() {
  pause();
  loading.cancel();
}

area("subject").onsubmit = (event) => {
  event.preventDefault();
  load();
};
for (const example of document.querySelectorAll(".examples button")) {
  example.addEventListener("click", () => {
    input("source").value = example.textContent ?? "";
    input("branching").value = "2";
    load();
  });
}
select("algorithm").onchange = restart;
input("timeline").oninput = () => show(currentStep());
button("step").onclick = () => show(currentStep() + 1);
button("step-back").onclick = () => show(currentStep() - 1);
button("finish").onclick = () => show(Infinity);
button("run").onclick = () => {
  if (timer !== undefined) return pause();
  timer = setInterval(() => show(currentStep() + 1), MILLISECONDS_FOR_A_STEP);
  button("run").textContent = "Pause";
};
