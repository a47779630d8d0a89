// Draws on the board why a proof settles a position.

/** @import {Advice} from "./api.js" */
import { make } from "./dom.js";

/**
 * @param {HTMLElement[]} board Its cells.
 * @param {Advice} advice
 * @param {string} side The one that the proof plays.
 */
export function markAdvice(board, { grounds, pairs, cells, blocks = [], waiting = [], answers = [] }, side) {
  const name = side.toUpperCase();
  /** @type {(cell: number, className: string, text: string, words: string) => HTMLElement} */
  const mark = (cell, className, text, words) => {
    board[cell].ariaLabel += `, ${words}`;
    // A cell shows its most pressing mark alone.
    return board[cell].querySelector("i") ? make("i") : board[cell].appendChild(make("i", className, text));
  };

  // After a double threat, nothing else comes to pass.
  const sequence = grounds === "threats" && blocks.length < 2 ? cells.filter((cell) => !blocks.includes(cell)) : [];
  for (const cell of blocks) mark(cell, "block", sequence.length > 0 ? "1" : "!", "must be blocked now");
  sequence.forEach((cell, index) => {
    const number = blocks.length + index + 1;
    mark(cell, `claim for-${side}`, String(number), `threat ${number}`);
  });
  for (const cell of waiting) mark(cell, `claim for-${side}`, "!", `${name} would win here`);
  for (const cell of grounds === "threats" ? [] : cells) mark(cell, `claim for-${side}`, name, `claimed by ${name}`);
  pairs.forEach((pair, index) => pair.forEach((cell, place) => {
    const words = `paired with ${board[pair[1 - place]].dataset.name}`;
    // Steps of the golden angle keep neighbouring hues apart.
    mark(cell, "pair", String(index + 1), words).style.setProperty("--hue", String(index * 137.5));
  }));
  for (const { cell, reply, wins } of answers) {
    if (!reply) continue;
    board[cell].title = `${name} answers ${reply.move}${wins ? ", and wins" : ""}`;
    board[cell].ariaLabel += `, ${board[cell].title}`;
    board[cell].append(make("small", `answer for-${side}`, `→${reply.move}`));
  }
}
