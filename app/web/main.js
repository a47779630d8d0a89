import { recall, remember } from "./address.js";
import { area, button } from "./dom.js";
import { startPlay, stopPlay } from "./play.js";
import { startWatch, stopWatch } from "./watch.js";

function showView() {
  const isWatching = recall("view", "") === "watch";
  area("play").hidden = isWatching;
  area("watch").hidden = !isWatching;
  button("show-play").ariaPressed = String(!isWatching);
  button("show-watch").ariaPressed = String(isWatching);
  stopPlay();
  stopWatch();
  if (isWatching) startWatch();
  else startPlay();
}

/** @param {string} view */
function switchTo(view) {
  remember({ view });
  showView();
}

const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
button("theme").onclick = () => {
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
};

button("show-play").onclick = () => switchTo("");
button("show-watch").onclick = () => switchTo("watch");
addEventListener("hashchange", showView);
showView();
