// The list of moves, and what a review found in them.

/** @import {Result} from "./api.js" */
import { area, button, make, say } from "./dom.js";
import { mistake } from "./words.js";

/**
 * @param {string[]} moves
 * @param {number} ply The number of them that are on the board.
 * @param {Result[]} results By ply, as far as a review has got.
 * @param {(ply: number) => void} go
 */
export function showMoves(moves, ply, results, go) {
  const items = moves.map((move, index) => {
    const fault = mistake(results[index], results[index + 1]);
    const link = make("button", fault ? "mistake" : "", fault ? `${move} ??` : move);
    link.title = `Ply ${index + 1}${fault ? ` ${fault}` : ""}`;
    if (index + 1 === ply) link.ariaCurrent = "step";
    link.onclick = () => go(index + 1);
    const item = make("li");
    item.append(link);
    return item;
  });
  area("moves").replaceChildren(...items);
  button("back").disabled = ply === 0;
  button("forward").disabled = ply === moves.length;
  button("review").disabled = moves.length === 0;
}

/**
 * @param {string[]} moves
 * @param {Result[]} results
 */
export function showFindings(moves, results) {
  const mistakes = moves.flatMap((move, index) => {
    const fault = mistake(results[index], results[index + 1]);
    return fault ? [`On ply ${index + 1}, ${"XO"[index % 2]}'s ${move} ${fault}.`] : [];
  });
  const sentences = [mistakes.at(-1) ?? "No move that was solved changed the result."];
  if (mistakes.length > 1) sentences.push("The earlier mistakes are marked ?? too.");
  const unsolved = results.lastIndexOf("unknown");
  if (unsolved >= 0) sentences.push(`Positions up to ply ${unsolved} were not solved in time.`);
  say("findings", sentences.join(" "));
}
