// A game is never lost, and nobody moves unless they should.

import assert from "node:assert/strict";

import {
  drop, goBack, goForward, inUrl, linger, mainLine, onEachScreen, onOneScreen, open, page, place, press, sees, settle, stones, texts,
  useBrowser, variations,
} from "./browser.js";

useBrowser();

/** Two people play these cells, on a board that has so many stones. */
async function playCells(count, cells) {
  for (const cell of cells.split(" ")) {
    await settle(count++);
    await place(cell);
  }
  await settle(count);
}

onEachScreen("no one action loses a game", async () => {
  await open("game=connect4&you=both&moves=4,4,5,3,2,2,6&ply=4");
  await settle(4);
  await drop(7);
  await settle(5);
  await drop(7);
  await settle(6);
  assert.deepEqual([await mainLine(), await variations()], ["4 4 5 3 2 2 6", ["77"]]);
  await page.reload();
  await settle(6);
  await press("Back to the main line");
  await settle(4);
  await press("Undo");
  await settle(3);
  assert.equal(await inUrl("moves"), "4,4,5,3,2,2,6");
  for (const count of [4, 6, 5, 4]) await goBack().then(() => settle(count));
  await goForward().then(() => settle(5));

  await page.locator("#preset").focus();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("button", { name: "Start 4×4" }).waitFor();
  assert.deepEqual([await inUrl("game"), await stones()], ["connect4", 5]);
  await press("New game");
  await settle(0);
  await goBack().then(() => settle(5));
  await press("Make it the main line");
  await page.waitForFunction(() => location.hash.includes("moves=4,4,5,3,7,7&"));
  assert.deepEqual(await variations(), ["226"]);
});

onEachScreen("a move after Undo continues the game, and the review's marks outlast a detour", async () => {
  await open("you=both");
  await playCells(0, "b2 a1");
  await press("Undo");
  await playCells(1, "a2 a3 b3 c1");
  await sees("#status", "X wins.");
  assert.deepEqual([await mainLine(), await variations()], ["b2 a2 a3 b3 c1", ["a1"]]);

  await press("Where was it lost?");
  await sees("#findings", /^X was winning from ply 2 on/);
  await page.locator("#moves button").nth(2).click();
  await playCells(3, "c1 c3");
  await press("One move back");
  await playCells(4, "b1");
  await sees("#findings", "X was winning from ply 2 on");
  assert.deepEqual([await mainLine(), await variations()], ["b2 a2 ?? a3 b3 c1", ["c1c3", "b1", "a1"]]);

  // The game has ended, so Undo no longer changes which line it is.
  await page.locator("#moves button").last().click();
  await settle(5);
  await press("Undo");
  await playCells(4, "a1");
  await page.reload();
  await settle(5);
  assert.deepEqual([await mainLine(), await variations()], ["b2 a2 a3 b3 c1", ["a1", "c1c3", "b1", "a1"]]);
});

onOneScreen("a link with one variation, as released, opens it", async () => {
  await open("game=connect4&you=both&moves=4,4,5,3&variation=7,7&branch=2&aside=1");
  await settle(4);
  assert.deepEqual([await mainLine(), await variations()], ["4 4 5 3", ["77"]]);
  await page.getByLabel("column 7, row 2, O").waitFor();
});

onOneScreen("Back takes back a move and its answer, and keeps them", async () => {
  await open();
  await settle(0);
  await place("a1");
  await settle(2);
  await goBack().then(() => settle(0));
  await goForward().then(() => settle(2));
  await goBack().then(() => settle(0));
  await place("c3");
  await settle(2);
  assert.deepEqual([await mainLine(), await variations()], ["c3 b2", ["a1b2"]]);
});

onOneScreen("after Undo the computer chooses its own move", async () => {
  await open("moves=a1,a2");
  await settle(2);
  await press("Undo");
  await settle(0);
  await place("a1");
  await settle(2);
  assert.deepEqual([await mainLine(), await variations()], ["a1 b2", ["a2"]]);
});

onOneScreen("arrowing through the sides moves no stone", async () => {
  await open();
  await settle(0);
  await page.getByLabel("You play").focus();
  for (const you of ["o", "both", "none"]) {
    await page.keyboard.press("ArrowDown");
    assert.equal(await inUrl("you"), you);
    await linger();
    assert.equal(await stones(), 0);
  }
  await press("Let the computer move");
  await sees("#status", "The game is a draw.");
});

onOneScreen("a reload during the computer's turn lets it go on", async () => {
  await open();
  await settle(0);
  const reloaded = page.waitForEvent("load");
  await page.getByLabel("a1, empty").evaluate((cell) => {
    cell.click();
    location.reload();
  });
  await reloaded;
  await settle(2);
});

// Playwright's double click reaches Firefox as two single ones.
if (!process.env.FIREFOX) {
  onOneScreen("a double click is one move", async () => {
    await open("game=connect4&you=both");
    await settle(0);
    await page.getByLabel("column 4, row 6").dblclick({ delay: 150 });
    await linger();
    assert.deepEqual(await texts("#moves li"), ["4"]);
  });
}

onEachScreen("New game never slides under a button that has just been pressed", async () => {
  const box = () => page.locator("#new").evaluate(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
  await open("you=o&moves=b2,a1");
  await settle(2);
  const before = await box();
  await press("Let the computer move");
  await settle(3);
  assert.deepEqual(await box(), before);
});

onOneScreen("the computer's turn goes on after a look at Watch", async () => {
  await open();
  await settle(0);
  await page.getByLabel("a1, empty").evaluate((cell) => [cell, document.getElementById("show-watch")].forEach((each) => each.click()));
  await press("Play");
  await settle(2);
});

onOneScreen("a review can be stopped", async () => {
  await open("game=11x9,k=4,gravity&you=both&moves=6,6");
  await press("Where was it lost?");
  await press("Stop the review");
  await sees("#findings", "The review was not finished.");
  await page.getByRole("button", { name: "Where was it lost?" }).waitFor();
});
