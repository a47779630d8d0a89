/** @import {Advice, Answer, Move, Position, Value} from "./api.js" */
import { make } from "./dom.js";
import { otherSide } from "./lines.js";
import { markAdvice } from "./marks.js";
import { cellName, columnLetter, inBrief, inWords } from "./words.js";

/** A fingertip covers a smaller cell, and its neighbours. */
const LEAST_PIXELS_FOR_A_FINGER = 34;

/** The board, as a button for each cell. The arrow keys move between them. */
export class BoardView {
  #element;
  #confirm;
  #onMove;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Position | undefined} */
  #position;
  #isOpen = false;
  /** @type {Answer[]} A proof's, to each move. */
  #answers = [];
  /** @type {number | undefined} The cell under the mouse or the keyboard's focus, or of a first tap. */
  #pointedAt;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} confirm The button that plays a move which a tap has only previewed.
   * @param {(move: Move) => void} onMove
   */
  constructor(element, confirm, onMove) {
    this.#element = element;
    this.#confirm = confirm;
    this.#onMove = onMove;
    confirm.onclick = () => this.#play(this.#pointedAt);
  }

  /**
   * @param {Position} position
   * @param {boolean} isOpen Whether a person may move.
   */
  show(position, isOpen) {
    if (position.game !== this.#position?.game) this.#build(position);
    this.#position = position;
    this.#isOpen = isOpen;
    this.#answers = [];
    const stones = position.board.replace(/[/|]/g, "");
    this.#cells.forEach((element, cell) => {
      const stone = stones[cell] === "." ? "" : stones[cell];
      const move = this.#moveAt(cell);
      element.className = `cell ${stone}`;
      element.classList.toggle("line", position.line.includes(cell));
      element.classList.toggle("last", position.played?.at(-1)?.cell === cell);
      element.classList.toggle("landing", position.gravity && move?.cell === cell);
      element.replaceChildren();
      element.title = "";
      element.ariaLabel = `${element.dataset.name}, ${stone.toUpperCase() || "empty"}`;
      element.ariaDisabled = String(!move);
    });
    this.#preview(this.#pointedAt);
  }

  close() {
    this.#isOpen = false;
    this.#preview(this.#confirm.hidden ? this.#pointedAt : undefined);
  }

  /** @param {Map<number, Value>} values Those that have arrived, by cell. */
  showValues(values) {
    const legal = this.#position?.legal ?? [];
    const scores = [...values.values()].map(({ score }) => score ?? NaN);
    const best = values.size === legal.length ? Math.max(...scores) : NaN;
    for (const { cell } of legal) {
      const value = values.get(cell);
      const label = make("span", value?.result ?? "pending", value ? inBrief(value) : "…");
      label.classList.toggle("best", value?.score === best);
      const element = this.#cells[cell];
      element.querySelector("span")?.remove();
      element.append(label);
      if (value) element.ariaLabel = `${element.dataset.name}, ${inWords(value)}`;
    }
  }

  /** Takes away the marks of values that will not come. */
  dropPending() {
    for (const label of this.#element.querySelectorAll(".pending")) label.remove();
  }

  /**
   * @param {Advice} advice
   * @param {string} side The one that the proof plays.
   */
  showAdvice(advice, side) {
    this.#answers = advice.answers ?? [];
    markAdvice(this.#cells, advice, side);
    this.#preview(this.#pointedAt, !this.#confirm.hidden);
  }

  /** @param {number} cell */
  showHint(cell) {
    this.#cells[cell].classList.add("hinted");
  }

  /** @param {Position} position */
  #build({ width, height, depth, gravity }) {
    const hasColumns = gravity && depth === 1;
    this.#pointedAt = undefined;
    this.#cells = [];
    this.#element.className = `${gravity ? "gravity" : ""} ${depth > 1 ? "layered" : ""}`;
    this.#element.replaceChildren();
    for (let layer = 1; layer <= depth; layer++) {
      const grid = this.#element.appendChild(make("div", "layer"));
      grid.style.setProperty("--columns", String(width));
      grid.style.setProperty("--rows", String(depth > 1 ? 2 * height : height));
      grid.style.setProperty("--axis", hasColumns ? "0px" : "1.2rem");
      if (depth > 1) grid.append(make("span"), make("span", "axis title", `layer ${layer}${gravity ? " ↓" : ""}`));
      for (let row = height; row >= 1; row--) {
        grid.append(make("span", "axis", hasColumns ? "" : String(row)));
        for (let column = 0; column < width; column++) {
          const name = cellName(column, row, depth > 1 ? layer : undefined);
          grid.append(this.#newCell(hasColumns ? `column ${column + 1}, row ${row}` : name, width));
        }
      }
      grid.append(make("span"));
      for (let column = 0; column < width; column++) {
        grid.append(make("span", "axis", hasColumns ? String(column + 1) : columnLetter(column)));
      }
    }
  }

  /**
   * @param {string} name
   * @param {number} width
   */
  #newCell(name, width) {
    const element = make("button");
    const cell = this.#cells.push(element) - 1;
    element.dataset.name = name;
    element.tabIndex = cell === 0 ? 0 : -1;
    element.onfocus = () => {
      this.#cells.forEach((each) => (each.tabIndex = each === element ? 0 : -1));
      if (element.matches(":focus-visible")) this.#preview(cell);
    };
    element.onblur = () => this.#confirm.hidden && !element.matches(":hover") && this.#preview(undefined);
    element.onpointerenter = ({ pointerType }) => pointerType === "mouse" && this.#preview(cell);
    element.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.#preview(undefined);
    let isTouched = false;
    element.onpointerdown = ({ pointerType }) => void (isTouched = pointerType === "touch");
    element.onclick = ({ detail }) => {
      if (isTouched && detail > 0 && this.#needsConfirming(element)) this.#tap(cell);
      // The second click of a double click would move for the other person.
      else if (detail < 2) this.#play(cell);
    };
    element.onkeydown = (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.#cells[cell + step]?.focus();
    };
    return element;
  }

  /**
   * A finger cannot hover, so it is shown where a stone will land in a stack of layers too.
   * @param {HTMLElement} element
   */
  #needsConfirming(element) {
    return element.offsetWidth < LEAST_PIXELS_FOR_A_FINGER || this.#element.matches(".gravity.layered");
  }

  /** @param {number} cell */
  #tap(cell) {
    const isSecond = !this.#confirm.hidden && this.#moveAt(cell) === this.#moveAt(this.#pointedAt);
    if (isSecond) this.#play(cell);
    else this.#preview(cell, true);
  }

  /** @param {number | undefined} cell */
  #play(cell) {
    const move = this.#moveAt(cell);
    if (move) this.#onMove(move);
  }

  /**
   * Shows faintly the stone that would be played from a cell, and a proof's answer to it.
   * @param {number | undefined} cell
   */
  #preview(cell, asksToConfirm = false) {
    this.#pointedAt = cell;
    for (const element of this.#cells) delete element.dataset.preview;
    const move = this.#moveAt(cell);
    this.#confirm.hidden = !move || !asksToConfirm;
    this.#element.classList.toggle("confirming", !this.#confirm.hidden);
    if (!move || !this.#position) return;
    this.#confirm.textContent = `Play ${move.move}`;
    this.#cells[move.cell].dataset.preview = this.#position.to_move;
    const reply = this.#answers.find((answer) => answer.cell === move.cell)?.reply;
    if (reply) this.#cells[reply.cell].dataset.preview = `answer ${otherSide(this.#position.to_move)}`;
  }

  /**
   * Under gravity, any cell of a column stands for its move.
   * @param {number | undefined} cell
   */
  #moveAt(cell) {
    if (cell === undefined || !this.#position || !this.#isOpen) return undefined;
    const { width, height, gravity, legal } = this.#position;
    const place = (/** @type {number} */ each) =>
      gravity ? (each % width) + width * Math.floor(each / (width * height)) : each;
    return legal.find((move) => place(move.cell) === place(cell));
  }
}
