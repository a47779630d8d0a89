// The form that chooses a game.

/** @import {Position} from "./api.js" */
import { area, input, select } from "./dom.js";

const SIZES = /** @type {const} */ (["width", "height", "depth", "k"]);
const FLAGS = /** @type {const} */ (["gravity", "misere"]);

/** @param {Position} position */
export function showGame(position) {
  select("preset").value = position.game;
  if (select("preset").selectedIndex < 0) select("preset").value = "";
  area("size").hidden = select("preset").value !== "";
  for (const name of SIZES) input(name).value = String(position[name]);
  for (const name of FLAGS) input(name).checked = position[name];
}

/** @param {(game: string) => void} choose */
export function onGameChosen(choose) {
  select("preset").onchange = () => {
    area("size").hidden = select("preset").value !== "";
    if (area("size").hidden) choose(select("preset").value);
  };
  area("setup").onsubmit = (event) => {
    event.preventDefault();
    const [width, height, depth, k] = SIZES.map((name) => input(name).value);
    const flags = FLAGS.filter((name) => input(name).checked);
    choose([`${width}x${height}x${depth}`, `k=${k}`, ...flags].join(","));
  };
}
