// What only the plain files have: the solver in WebAssembly, its workers, and proofs from files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { drop, onOneScreen, open, page, place, press, proxy, sees, settle, useBrowser } from "../browser.js";
import { folder, proof } from "../proofs.js";
import { solveInPage, solveNatively } from "./solvers.js";

useBrowser();

test("the site has at most 5 MB", () => {
  const bytes = readdirSync(process.env.SITE).reduce((sum, name) => sum + statSync(join(process.env.SITE, name)).size, 0);
  assert.ok(bytes <= 5e6, String(bytes));
});

onOneScreen("it gives the native program's answers from the same nodes, in each family and width of word", async () => {
  await open();
  for (const [game, ply] of [["tictactoe", 1], ["connect4", 12], ["8x5,k=4,gravity", 14], ["9x7,k=4,gravity", 36], ["scorefour", 34],
    ["5x4x4,k=4,gravity", 56], ["4x4,k=3,misere", 5], ["5x5,k=4", 9], ["qubic", 36], ["11x11,k=5", 80], ["gomoku", 120],
    ["9x9,k=5,exact", 60], ["20x20,k=5", 200]]) {
    const file = join(folder, "sample.jsonl");
    execFileSync(process.env.INAROW, ["export", "--game", game, "--positions", "9", "--from-ply", String(ply), "--to-ply", String(ply + 1),
      "--weak", "--time-limit", "0.05", "--output", file]);
    const positions = readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line).position).filter(Boolean);
    const weak = !game.includes("connect4") && !game.includes("gravity");
    // A tiny game gets a new table for each call.
    const essence = ({ position, score, best, nodes }) => ({ position, score, best, nodes: game !== "tictactoe" && nodes });
    assert.ok(positions.length > 0, game);
    assert.deepEqual((await solveInPage(page, game, positions, weak)).map(essence), solveNatively(game, positions, weak).map(essence), game);
  }
});

onOneScreen("a search never blocks the page, is stopped by the next action, and makes no book move wait", async () => {
  // Playwright does not see Firefox's workers.
  const workersReach = async (isWanted) => {
    for (let tries = 0; !process.env.FIREFOX && !isWanted(page.workers()); tries++) {
      assert.ok(tries < 300, "the workers are not as expected");
      await page.waitForTimeout(100);
    }
  };
  await open("game=11x9,k=4,gravity&you=both&analyse=1");
  await sees(".cell span", "…");
  await workersReach(({ length }) => length > 1);
  const [, searcher] = page.workers();
  await press("Hint");
  await sees("#note", "Thinking…");
  await page.getByLabel("column 4, row 9").click();
  await settle(1);
  await open("game=connect4");
  await settle(0);
  await drop(4);
  await settle(2);
  await sees("#verdict", "X has a forced win in 39 plies.");
  await workersReach((workers) => !workers.includes(searcher));
});

onOneScreen("a solver that cannot be loaded says so, and can be tried again", async () => {
  proxy.spoil("inarow.wasm", (answer) => answer.writeHead(404).end());
  proxy.spoil("inarow.wasm", (answer) => answer.writeHead(200).end("<html>"));
  proxy.spoil("worker.js", (answer) => answer.writeHead(500, { "Content-Type": "text/javascript" }).end());
  await open("moves=b2,a1");
  for (const cause of ["could not be loaded", "is damaged", "could not be started"]) {
    await sees("#problem", cause);
    await press("Retry");
  }
  await settle(2);
});

onOneScreen("a proof is read as people save it, and a bad one is refused with its line", async () => {
  const text = readFileSync(proof("draw")[1], "utf8");
  const choose = (name, buffer) => page.getByLabel("Open a proof").setInputFiles({ name, mimeType: "text/plain", buffer });
  await open("you=both");
  await settle(0);
  await place("b2");
  for (const [name, contents, cause] of [["empty", "", "“empty” was not opened. Line 1:"], ["<b>picture", "\x89PNG\0\0", "“<b>picture” was not"],
    ["false", text.replace(/^answers.*\n|^.* answers .*\n/m, ""), /cannot be played: line \d+/], ["cut", text.slice(0, -5), "“cut” was not"],
    ["zero", `${text}\0more`, "“zero” was not"]]) {
    await choose(name, Buffer.from(contents));
    await sees("#proof-problem", cause);
  }
  await settle(1);
  for (const [name, buffer] of [["windows", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)], ["wide", Buffer.from(`\uFEFF${text}`, "utf16le")]]) {
    await choose(name, buffer);
    await sees("#checking", `The proof “${name}” holds.`);
  }
});
