// Solves positions with the site's WebAssembly and with the native program, in the same way: one
// thread, a table of 64 MiB that is kept from one position to the next, and no book.

import { execFileSync } from "node:child_process";

const SECONDS = 10;

/** `page` has the site open. */
export const solveInPage = (page, game, positions, weak) => page.evaluate(async ([calls]) => {
  const { SolverWorker } = await import(new URL("solver_worker.js", location.href));
  const worker = new SolverWorker(64 << 20, false);
  const answers = [];
  for (const call of calls) {
    for await (const answer of worker.run({ name: "solve", text: JSON.stringify(call) }, new AbortController().signal)) answers.push(answer);
  }
  worker.stop();
  return answers;
}, [positions.map((position) => ({ game, position, weak, seconds: SECONDS }))]);

export function solveNatively(game, positions, weak) {
  const options = ["--game", game, "--threads", "1", "--memory", "64M", "--time-limit", String(SECONDS), ...(weak ? ["--weak"] : [])];
  const output = execFileSync(process.env.INAROW, ["solve", "--json", "--input", "-", ...options], { input: positions.join("\n") });
  return String(output).trim().split("\n").map((line) => JSON.parse(line));
}
