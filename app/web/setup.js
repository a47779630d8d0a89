// The form that chooses a game, its players and a proof.

/** @import {Position} from "./api.js" */
/** @import {State} from "./state.js" */
import { Latest } from "./api.js";
import { area, button, complain, input, say, select } from "./dom.js";
import { Refusal } from "./failure.js";
import { NO_MOVES } from "./lines.js";
import { againstProof, beginsAlike, readPosition } from "./opening.js";
import { consultChosen, loadProofs, proofNamed, proofs } from "./proofs.js";
import { state, update } from "./state.js";
import { openProof } from "./transport.js";
import { complainAt, inPageWords } from "./words.js";

const SIZES = /** @type {const} */ (["width", "height", "depth", "k"]);
const FLAGS = /** @type {const} */ (["gravity", "misere", "exact"]);

const choosing = new Latest(complainAt("problem"));
const sizing = new Latest(complainAt("size-problem"));
const checking = new Latest((error) => {
  say("checking", "");
  complain("proof-problem", `“${input("proof-file").files?.[0]?.name}” was not opened. ${inPageWords(error)}`);
  input("proof-file").value = "";
});

let shownGame = "";

/** @param {State} now */
export function showForms({ you, level, proof, analyse }) {
  const chosen = proofNamed(proof);
  for (const option of select("you").options) {
    option.disabled = chosen !== undefined && againstProof(chosen, option.value).you !== option.value;
  }
  select("you").value = you;
  select("level").value = level;
  select("level").disabled = chosen !== undefined || you === "both";
  area("proofs").hidden = proofs.length === 0;
  if (select("proof").length !== proofs.length + 1) {
    select("proof").replaceChildren(new Option("None: it searches", ""), ...proofs.map(({ name }) => new Option(name, name)));
  }
  select("proof").value = proof;
  if (!proof && !input("proof-file").value) say("checking", "");
  button("start-proof").hidden = true;
  input("analyse").checked = analyse;
}

/** @param {Position} position */
export function showGame(position) {
  const isEditing = position.game === shownGame && area("setup").contains(document.activeElement);
  shownGame = position.game;
  if (isEditing) return;
  select("preset").value = position.game;
  if (select("preset").selectedIndex < 0) select("preset").value = "";
  area("size").hidden = select("preset").value !== "";
  button("start").hidden = true;
  complain("size-problem", "");
  for (const name of SIZES) input(name).value = String(position[name]);
  for (const name of FLAGS) input(name).checked = position[name];
}

/**
 * As the list of games has it.
 * @param {string} game
 */
export const titleOf = (game) => [...select("preset").options].find(({ value }) => value === game)?.text ?? game;

/** @param {Partial<State>} changes */
export function beginGame({ note = "", ...changes }) {
  const notes = [note];
  const proof = proofNamed(changes.proof ?? state.proof);
  if (proof && !beginsAlike(proof, { ...state, ...changes })) {
    changes.proof = "";
    notes.push(`The proof “${proof.name}” is switched off, since it does not begin from this position.`);
  }
  if (state.moves.length > 0) notes.push("The browser's Back button returns to the last game.");
  update({ ...NO_MOVES, id: Math.random(), cause: "go", note: notes.join(" ").trim(), ...changes });
}

/**
 * Arrow keys change a closed list at each press, so such a change must not move a stone or end a game.
 * @param {string} id
 * @param {(isBrowsing: boolean) => void} onChange
 */
function onChoice(id, onChange) {
  let isBrowsing = false;
  select(id).onkeydown = ({ key, altKey }) => void (isBrowsing = key !== "Enter" && key !== " " && !altKey);
  select(id).onpointerdown = select(id).onblur = () => void (isBrowsing = false);
  select(id).onchange = () => onChange(isBrowsing);
}

const hasBegun = () => state.moves.length > 0 || state.position !== "";

/**
 * @param {Latest} work
 * @param {string} game
 */
const chooseGame = (work, game) => work.run(async (signal) => beginGame(await readPosition({ game }, signal)));

onChoice("preset", (isBrowsing) => {
  const { value, selectedOptions } = select("preset");
  const waits = isBrowsing && hasBegun();
  area("size").hidden = value !== "";
  button("start").hidden = !waits || value === "" || value === state.game;
  button("start").textContent = `Start ${selectedOptions[0].text}`;
  if (value !== "" && !waits) chooseGame(choosing, value);
});
button("start").onclick = () => chooseGame(choosing, select("preset").value);
area("setup").onsubmit = (event) => {
  event.preventDefault();
  complain("size-problem", "");
  const [width, height, depth, k] = SIZES.map((name) => input(name).value);
  const flags = FLAGS.filter((name) => input(name).checked);
  chooseGame(sizing, [`${width}x${height}x${depth}`, `k=${k}`, ...flags].join(","));
};

onChoice("you", (isBrowsing) => {
  const you = select("you").value;
  if (isBrowsing || !state.proof) return update({ you, cause: !isBrowsing && state.ply === Infinity ? "go" : "look" }, "same");
  choosing.run(async (signal) => {
    const isLeft = (await consultChosen({ ...state, you }, signal)) instanceof Refusal;
    if (isLeft) beginGame({ you, note: "The proof cannot take over moves that it would not have made, so this is a new game." });
    else update({ you, cause: state.ply === Infinity ? "go" : "look" }, "same");
  });
});

const goesOn = () => (state.cause === "move" || state.cause === "go" ? "go" : "look");
select("level").onchange = () => update({ level: select("level").value, cause: goesOn() }, "same");
input("analyse").onchange = () => update({ analyse: input("analyse").checked, cause: goesOn() }, "same");

function chooseProof() {
  const proof = proofNamed(select("proof").value);
  if (proof) beginGame(againstProof(proof, state.you));
  else update({ proof: "", cause: goesOn() });
}
onChoice("proof", (isBrowsing) => {
  const { value } = select("proof");
  if (!isBrowsing || !hasBegun()) return chooseProof();
  button("start-proof").hidden = value === state.proof;
  button("start-proof").textContent = value ? `Start against ${value}` : "Switch the proof off";
});
button("start-proof").onclick = chooseProof;

area("proof-opener").hidden = !openProof;
input("proof-file").onchange = () =>
  checking.run(async (signal) => {
    const file = input("proof-file").files?.[0];
    complain("proof-problem", "");
    say("checking", file ? "Checking the proof…" : "");
    if (!file || !openProof) return;
    const proof = await openProof(file, signal, (lemmas) => say("checking", `Checking the proof: ${lemmas.toLocaleString("en")} lemmas so far…`));
    await loadProofs(signal);
    say("checking", `The proof “${proof.name}” holds.`);
    input("proof-file").value = "";
    // A game against it goes on, as after a reload.
    const against = againstProof(proof, state.you);
    const isKept = against.you === state.you && beginsAlike(proof, state) &&
      !((await consultChosen({ ...state, ...against }, signal)) instanceof Refusal);
    if (isKept) update({ ...against, cause: state.ply === Infinity ? "go" : "look" }, "same");
    else beginGame(against);
    area("status").scrollIntoView({ block: "nearest" });
  });
