// Stepping through minimax and alpha-beta.

/** @import {Explanation} from "./api.js" */
/** @import {Replay} from "./steps.js" */
import { ask, Latest } from "./api.js";
import { area, button, complain, input, say, select } from "./dom.js";
import { state, update } from "./state.js";
import { replay, stepAfterSubtree } from "./steps.js";
import { followTyping, showSubject, subject } from "./subject.js";
import { drawTree } from "./tree.js";
import { complainAt } from "./words.js";

const MILLISECONDS_FOR_A_STEP = 700;
const MOST_NODES_DRAWN_WHOLE_AT_FIRST = 128;
const [LEAST_ZOOM_AT_FIRST, ZOOM_STEP, MOST_ZOOM] = [0.6, 1.5, 2.25];

/** @type {{call: string, searches?: Record<string, Replay>, explanation?: Explanation}} */
let loaded = { call: "" };
/** What the player says in place of a search that is not the form's. */
let remark = "";
let view = { isWhole: true, zoom: 1, fittingZoom: 1 };
/** @type {number | undefined} */
let timer;

const loading = new Latest((error, retry) => {
  setRemark("The tree cannot be shown.");
  complainAt("subject-problem")(error, retry);
  area("subject-problem").scrollIntoView({ block: "nearest" });
});
const currentSearch = () => (remark ? undefined : loaded.searches?.[state.algorithm]);
const currentStep = () => Math.min(state.step, (currentSearch()?.steps.length ?? 1) - 1);

function pause() {
  clearInterval(timer);
  timer = undefined;
  button("run").textContent = "Run";
}

/** @param {string} text */
function setRemark(text) {
  remark = text;
  pause();
  showStep();
}

function showStep() {
  const [search, step, { explanation }] = [currentSearch(), currentStep(), loaded];
  const last = (search?.steps.length ?? 1) - 1;
  select("algorithm").value = state.algorithm;
  Object.assign(input("timeline"), { max: String(last), value: String(step), disabled: last === 0 });
  // A disabled button would lose the focus.
  button("step-back").ariaDisabled = String(step === 0);
  for (const name of ["step", "skip", "run", "finish"]) button(name).ariaDisabled = String(step === last);
  if (step === last) pause();
  area("tree").hidden = area("viewing").hidden = !search;
  say("narration", search?.steps[step].text ?? remark);
  if (!search || !explanation) return ["counts", "partial"].forEach((id) => say(id, ""));

  const [soFar, minimax, alphabeta] = [search.steps[step].visited, explanation.nodes, explanation.nodes_visited]
    .map((count) => count.toLocaleString("en"));
  say("counts", `Nodes so far: ${soFar}. In all, minimax visits ${minimax} and alpha-beta ${alphabeta}.`);
  input("whole").checked = view.isWhole;
  const { drawn, fittingZoom } = drawTree(area("tree"), explanation, search, { ...view, step });
  view.fittingZoom = fittingZoom;
  button("zoom-in").ariaDisabled = String(view.zoom >= MOST_ZOOM);
  button("zoom-out").ariaDisabled = String(view.zoom <= fittingZoom);
  const where = view.isWhole ? "" : ", around the path that is being searched";
  const folds = explanation.tree.length < explanation.nodes ? " A node of the lowest level stands for its whole subtree." : "";
  say("partial", drawn === explanation.nodes ? ""
    : `Only a part of the tree is drawn: ${drawn.toLocaleString("en")} of its ${minimax} nodes${where}.${folds}`);
}

export function showWatch() {
  const call = subject();
  if (JSON.stringify(call) === loaded.call && state.cause === "look") return showStep();
  loaded = { call: JSON.stringify(call) };
  showSubject();
  area("scale").hidden = "tree" in call;
  loading.run(async (signal) => {
    complain("subject-problem", "");
    setRemark("Searching…");
    /** @type {Explanation} */
    const explanation = await ask("tree", call, signal);
    loaded = { ...loaded, explanation, searches: { alphabeta: replay(explanation, true), minimax: replay(explanation, false) } };
    view = { isWhole: explanation.tree.length <= MOST_NODES_DRAWN_WHOLE_AT_FIRST, zoom: 1, fittingZoom: 1 };
    setRemark("");
    if (view.fittingZoom >= LEAST_ZOOM_AT_FIRST) zoomTo(view.fittingZoom);
    area("player").scrollIntoView({ block: "nearest" });
  });
}

export function stopWatch() {
  pause();
  loading.cancel();
  loaded = { call: "" };
}

followTyping(() => {
  stopWatch();
  setRemark("Press Load to search the new tree.");
});

/** @param {number} step */
function goTo(step) {
  const search = currentSearch();
  if (search) update({ step: Math.max(0, Math.min(step, search.steps.length - 1)) }, "same");
}

/** @param {number} zoom */
function zoomTo(zoom) {
  view.zoom = Math.max(view.fittingZoom, Math.min(zoom, MOST_ZOOM));
  showStep();
}

select("algorithm").onchange = () => update({ algorithm: select("algorithm").value, step: 0 }, "same");
input("timeline").oninput = () => goTo(input("timeline").valueAsNumber);
button("step").onclick = () => goTo(currentStep() + 1);
button("step-back").onclick = () => goTo(currentStep() - 1);
button("finish").onclick = () => goTo(Infinity);
button("skip").onclick = () => {
  const search = currentSearch();
  if (search) goTo(stepAfterSubtree(search, currentStep()));
};
button("run").onclick = () => {
  if (timer !== undefined || button("run").ariaDisabled === "true") return pause();
  timer = setInterval(() => goTo(currentStep() + 1), MILLISECONDS_FOR_A_STEP);
  button("run").textContent = "Pause";
};
input("whole").onchange = () => {
  view = { ...view, isWhole: input("whole").checked, zoom: 1 };
  showStep();
};
button("zoom-in").onclick = () => zoomTo(view.zoom * ZOOM_STEP);
button("zoom-out").onclick = () => zoomTo(view.zoom / ZOOM_STEP);
button("fit").onclick = () => zoomTo(0);
addEventListener("resize", () => state.view === "watch" && showStep());
