// The page's state lives after the # of its URL, so a link or a reload brings it back.

const parameters = () => new URLSearchParams(location.hash.slice(1));

/**
 * @param {string} key
 * @param {string} otherwise
 */
export function recall(key, otherwise) {
  return parameters().get(key) ?? otherwise;
}

/** @param {Record<string, string>} changes An empty value removes its key. */
export function remember(changes) {
  const all = parameters();
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") all.delete(key);
    else all.set(key, value);
  }
  history.replaceState(null, "", `#${all.toString().replaceAll("%2C", ",")}`);
}
