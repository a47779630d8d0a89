/** @import {Cause} from "./state.js" */
import { area, button } from "./dom.js";
import { showPlay, stopPlay } from "./play.js";
import { follow, state, update } from "./state.js";
import { showWatch, stopWatch } from "./watch.js";

/** @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // A browser may deny it, and the theme then lasts for one visit.
  }
}

const { dataset } = document.documentElement;
dataset.theme = withStorage((storage) => storage.getItem("theme")) ??
  (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
button("theme").onclick = () => {
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  withStorage((storage) => storage.setItem("theme", String(dataset.theme)));
};

/** @type {Cause | undefined} Why Play last changed, so that it can take up what it was doing. */
let causeInPlay;

// A URL that opened Watch may hold a game that the solver has not read.
button("show-play").onclick = () => state.view && update({ view: "", cause: "return", earlier: causeInPlay });
button("show-watch").onclick = () => update({ view: "watch" });

area("unloaded").remove();
follow(({ view, cause }) => {
  const isWatching = view === "watch";
  if (!isWatching) causeInPlay = cause;
  area("play").hidden = isWatching;
  area("watch").hidden = !isWatching;
  button("show-play").ariaPressed = String(!isWatching);
  button("show-watch").ariaPressed = String(isWatching);
  (isWatching ? stopPlay : stopWatch)();
  (isWatching ? showWatch : showPlay)();
});
