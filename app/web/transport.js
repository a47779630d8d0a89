// Carries calls to `inarow serve`. The static site has app/wasm/transport.js in its place.

/** @import {OpenProof} from "./api.js" */
import { CUT_OFF, expectWhole, Refusal } from "./failure.js";

/** @type {OpenProof | undefined} The server gets its proofs when it starts. */
export const openProof = undefined;

/** A search sends spaces while it works, so a longer silence is a failure. */
const MILLISECONDS_OF_SILENCE = 20000;

/**
 * The object in a text, if it is JSON. A proxy's page of HTML is not.
 * @param {string} text
 */
function objectIn(text) {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Response} response
 * @returns {Promise<Error>}
 */
async function failureOf(response) {
  const failure = objectIn(await response.text().catch(() => ""));
  if (typeof failure?.error !== "string") return new Error(`The server failed, with status ${response.status}.`);
  // A request that came too slowly may well be understood the next time.
  const isFinal = [400, 413].includes(response.status) && failure.code !== "too_slow";
  return isFinal ? new Refusal(failure) : new Error(`The server failed: ${failure.error}.`);
}

/**
 * Each object of an answer, as it arrives. It waits its turn for as long as the server is busy.
 * Aborting stops the server's search.
 * @param {string} name
 * @param {string} body
 * @param {AbortSignal} signal
 * @param {(isBusy: boolean) => void} onBusy
 * @returns {AsyncGenerator<any>}
 */
export async function* objectsOf(name, body, signal, onBusy) {
  const connection = new AbortController();
  signal.addEventListener("abort", () => connection.abort());
  /** @type {<T>(step: Promise<T>, failure: string) => Promise<T>} */
  const within = async (step, failure) => {
    const timer = setTimeout(() => connection.abort(), MILLISECONDS_OF_SILENCE);
    const result = await step.catch(() => Promise.reject(new Error(failure))).finally(() => clearTimeout(timer));
    signal.throwIfAborted();
    return result;
  };
  const post = () => within(fetch(`api/${name}`, { method: "POST", body: body, signal: connection.signal }),
    "The server does not answer. Is inarow serve running?");

  signal.throwIfAborted();
  let response = await post();
  for (; response.status === 503 && response.headers.has("Retry-After"); response = await post()) {
    onBusy(true);
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  onBusy(false);
  if (!response.ok || !response.body) throw await failureOf(response);

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece; !(piece = await within(reader.read(), CUT_OFF)).done; ) {
    const lines = (unread + piece.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const object = objectIn(line);
      if (object === undefined) throw new Error("The answer did not come from inarow serve.");
      if (object.error) throw new Error(`The server failed: ${object.error}.`);
      yield object;
    }
  }
  expectWhole(unread.trim() === "");
}
