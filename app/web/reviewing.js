// The reviews of a game's lines. Each outlasts any detour, for as long as its game does.

/** @import {Verdict} from "./api.js" */
/** @import {Fault} from "./review.js" */
/** @import {State} from "./state.js" */
import { Latest, stream } from "./api.js";
import { area, button, complain, say, showBusy } from "./dom.js";
import { expectWhole } from "./failure.js";
import { showMoves } from "./history.js";
import { keyOf, lineOf, question } from "./lines.js";
import { findings, markedFaults } from "./review.js";
import { state } from "./state.js";
import { learn, showVerdict } from "./verdict.js";
import { complainAt } from "./words.js";

const UNDER_WAY = "Solving each position…";
const STOPPED = "The review was not finished.";

/** @type {{game: State, verdicts: Verdict[], text: string}[]} The latest is the last. */
let reviews = [];

const reviewing = new Latest((error, retry) => {
  stopReview();
  showReview();
  complainAt("review-problem")(error, retry);
});

/** @param {State} game */
const lineKey = (game) => keyOf(game, lineOf(game));

export function stopReview() {
  reviewing.cancel();
  for (const review of reviews) if (review.text === UNDER_WAY) review.text = STOPPED;
}

/** The moves with their marks, and the findings. */
export function showReview() {
  if (reviews.at(-1)?.game.id !== state.id) stopReview();
  const own = reviews.filter(({ game }) => game.id === state.id);
  /** @type {Map<string, Fault>} */
  const faults = new Map(own.flatMap(({ game, verdicts }) =>
    markedFaults(game, verdicts).map((fault) => [keyOf(game, lineOf(game).slice(0, fault.ply)), fault])));
  showMoves(state, faults);
  const current = own.find(({ game }) => lineKey(game) === lineKey(state));
  const latest = own.at(-1);
  const isUnderWay = latest?.text === UNDER_WAY;
  button("review").textContent = isUnderWay ? "Stop the review" : "Where was it lost?";
  if (isUnderWay) {
    say("findings", `${UNDER_WAY} ${Object.keys(latest.verdicts).length} of ${lineOf(latest.game).length + 1}`);
  } else {
    say("findings", current?.text ?? (latest ? `In the line that was reviewed: ${latest.text}` : ""));
  }
}

button("review").onclick = () => {
  if (reviews.at(-1)?.text === UNDER_WAY) {
    stopReview();
    return showReview();
  }
  const game = state;
  const line = lineOf(game);
  reviewing.run(async (signal) => {
    const review = { game, verdicts: /** @type {Verdict[]} */ ([]), text: UNDER_WAY };
    reviews = [...reviews.filter((each) => lineKey(each.game) !== lineKey(game)), review];
    complain("review-problem", "");
    showReview();
    for await (const verdict of stream("review", { ...question(game, line), updates: true }, signal, showBusy)) {
      review.verdicts[verdict.ply] = verdict;
      learn(game, line.slice(0, verdict.ply), verdict);
      showReview();
      showVerdict();
    }
    expectWhole(review.verdicts[0] !== undefined);
    review.text = findings(game, review.verdicts);
    showReview();
    area("findings").scrollIntoView({ block: "nearest" });
  });
};
