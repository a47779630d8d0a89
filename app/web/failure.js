// How a call to the solver can fail.

/**
 * @typedef {{error: string, code: string, cause?: string, move?: number, word?: string, line?: number,
 *   column?: number}} Failure
 */

/** The solver has understood a call, and asking again would not help. */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.failure = failure;
  }
}

export const CUT_OFF = "The answer was cut off.";

/** @param {boolean} isWhole Whether all of an answer has come. */
export function expectWhole(isWhole) {
  if (!isWhole) throw new Error(CUT_OFF);
}

/**
 * The result of a call, or its Refusal.
 * @template T
 * @param {Promise<T>} call
 * @returns {Promise<T | Refusal>}
 */
export const orRefusal = (call) => call.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
