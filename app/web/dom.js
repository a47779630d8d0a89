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
 * Shows a message, or the cause of a failure.
 * @param {string} id
 * @param {string | Error} message
 */
export function say(id, message) {
  area(id).textContent = message instanceof Error ? message.message : message;
  area(id).classList.toggle("error", message instanceof Error);
}
