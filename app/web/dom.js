/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
export const area = (id) => byId(id, HTMLElement);
/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
export function make(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  // A screen reader would read the same text out again.
  if (area(id).textContent !== text) area(id).textContent = text;
}

/**
 * Shows what has gone wrong, or with no text hides it.
 * @param {string} id
 * @param {string} text
 * @param {() => void} [retry] If asking again could help.
 */
export function complain(id, text, retry) {
  area(id).hidden = text === "";
  area(id).replaceChildren(make("span", "", text));
  if (!retry) return;
  area(id).appendChild(make("button", "", "Retry")).onclick = () => {
    complain(id, "");
    retry();
  };
}

/**
 * Gives an element so many children. Those that it has are kept, so the keyboard's focus stays where it is.
 * @param {Element} parent
 * @param {number} count
 * @param {() => HTMLElement} makeChild
 */
export function fill(parent, count, makeChild) {
  while (parent.children.length > count) parent.lastChild?.remove();
  while (parent.children.length < count) parent.append(makeChild());
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/**
 * The buttons of a list that has so many.
 * @param {Element} list
 * @param {number} count
 */
export function buttonsIn(list, count) {
  fill(list, count, () => {
    const item = make("li");
    item.append(make("button"));
    return item;
  });
  return [...list.querySelectorAll("button")];
}

/** @param {boolean} isBusy Whether a search has to wait for its turn. */
export const showBusy = (isBusy) => void (area("busy").hidden = !isBusy);
