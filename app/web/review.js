// What the values of a game's positions say about its moves.

/** @import {Verdict} from "./api.js" */
/** @import {State} from "./state.js" */
import { lineOf, sideAt } from "./lines.js";
import { inWords } from "./words.js";

/** @typedef {{ply: number, results: number, score: number, text: string}} Fault What a move gave away. */

const SIGNS = { win: 1, draw: 0, loss: -1, unknown: NaN };

/**
 * Every move that is proved to be worse than the best, the worst first.
 * @param {State} state
 * @param {Verdict[]} verdicts By ply, each for the side to move.
 * @returns {Fault[]}
 */
function faultsIn(state, verdicts) {
  return lineOf(state).flatMap((move, ply) => {
    const [before, after] = [verdicts[ply], verdicts[ply + 1]];
    if (!before || !after) return [];
    const results = SIGNS[before.result] + SIGNS[after.result];
    const score = (before.score ?? NaN) + (after.score ?? NaN) || 0;
    if (!(results > 0 || score > 0)) return [];
    const change = results > 0
      ? `a ${before.result} into a ${after.result === "win" ? "loss" : "draw"}`
      : `${inWords(before)} into one in ${(after.plies ?? 0) + 1}`;
    const text = `On ply ${ply + 1}, ${sideAt(state, ply).toUpperCase()}'s ${move} turned ${change}`;
    return [{ ply: ply + 1, results, score, text }];
  }).sort((a, b) => b.results - a.results || b.score - a.score || b.ply - a.ply);
}

/**
 * The moves that changed the result, or if none did, the one that gave most away.
 * @param {State} state
 * @param {Verdict[]} verdicts
 */
export const markedFaults = (state, verdicts) => faultsIn(state, verdicts).filter(({ results }, rank) => results > 0 || rank === 0);

/**
 * @param {State} state
 * @param {Verdict[]} verdicts
 */
export function findings(state, verdicts) {
  const leaders = verdicts.map(({ result }, ply) =>
    result === "win" || result === "loss" ? sideAt(state, ply + Number(result === "loss")).toUpperCase() : result);
  const leader = leaders[leaders.length - 1];
  const since = leaders.findLastIndex((each) => each !== leader) + 1;
  const when = since === 0 ? "the start" : `ply ${since} ${leaders[since - 1] === "unknown" ? "at the latest" : "on"}`;
  const sentences = leader === "unknown" ? [] : [`${leader === "draw" ? "It was a draw" : `${leader} was winning`} from ${when}.`];

  const faults = faultsIn(state, verdicts);
  const turning = faults.find(({ ply }) => ply === since);
  if (turning && turning !== faults[0]) sentences.push(`${turning.text}.`);
  const isWhole = verdicts.every(({ score }) => score !== undefined);
  sentences.push(faults.length > 0 ? `${faults[0].text}, which gave most away.`
    : `No move ${isWhole ? "gave" : "is proved to have given"} anything away.`);
  const unsolved = leaders.lastIndexOf("unknown");
  if (unsolved >= 0) sentences.push(`Not all positions up to ply ${unsolved} were solved in time.`);
  else if (!isWhole && !faults[0]?.results) sentences.push("Some distances were not found in time.");
  return sentences.join(" ");
}
