// The form that opens a written position, and copies the current one out.

/** @import {Position} from "./api.js" */
import { Latest } from "./api.js";
import { area, button, byId, complain, input, say } from "./dom.js";
import { Refusal } from "./failure.js";
import { pathOf } from "./lines.js";
import { readPosition } from "./opening.js";
import { beginGame, titleOf } from "./setup.js";
import { state } from "./state.js";
import { cellName, complainAt, inPageWords } from "./words.js";

const field = byId("written", HTMLTextAreaElement);
const opening = new Latest((error, retry) => {
  if (error instanceof Refusal) complain("written-problem", `${inPageWords(error)} It was read as ${titleOf(state.game)}, the game chosen above.`);
  else complainAt("written-problem")(error, retry);
});

/** @type {Position | undefined} */
let shown;

/**
 * Two moves near the middle, and the shape of a board.
 * @param {Position} position
 */
function examplesFor({ width, height, depth, gravity }) {
  const columns = [...new Set([Math.floor(width / 2), Math.max(0, Math.floor(width / 2) - 1)])];
  const row = gravity ? 1 : Math.ceil(height / 2);
  const moves = gravity && depth === 1 ? columns.map((column) => column + 1).join(width < 10 ? "" : ",")
    : columns.map((column) => cellName(column, row, depth > 1 ? 1 : undefined)).join(" ");
  return `Moves, such as ${moves}\nOr ${depth > 1 ? `${depth} layers of ` : ""}${height} rows of ${width}, of x, o and .`;
}

/** @param {Position} position */
export function showPositionBox(position) {
  if (position.game !== shown?.game) {
    opening.cancel();
    complain("written-problem", "");
    say("copied", "");
    field.placeholder = examplesFor(position);
    say("written-game", titleOf(position.game));
  }
  shown = position;
  // Moves alone say nothing of where they began.
  button("copy-moves").disabled = state.position !== "" || state.first !== "x";
  button("copy-moves").title = button("copy-moves").disabled ? "Only for a game that X began on the empty board" : "Counted from 1";
}

/** @param {string} text */
async function copy(text) {
  field.value = text;
  field.select();
  complain("written-problem", "");
  input("zero").checked = false;
  const isInDoubt = text === shown?.board && shown.to_move === "o" && text.split("x").length === text.split("o").length;
  input("second").checked = isInDoubt;
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  say("copied", `${isCopied ? "Copied." : "Selected: copy it from the field."}${isInDoubt ? " It does not say that O is to move." : ""}`);
}

area("position").onsubmit = (event) => {
  event.preventDefault();
  complain("written-problem", "");
  say("copied", "");
  const written = { game: state.game, position: field.value, to_move: input("second").checked ? "o" : "x", zero_based: input("zero").checked };
  opening.run(async (signal) => {
    beginGame({ ...(await readPosition(written, signal)), cause: "open" });
    area("status").scrollIntoView({ block: "nearest" });
  });
};
field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form?.requestSubmit();
});
button("copy-board").onclick = () => copy(shown?.board ?? "start");
button("copy-moves").onclick = () => copy(pathOf(state).join(",") || "start");
