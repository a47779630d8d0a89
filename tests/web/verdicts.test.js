// The page says what is proved, and no more.

import assert from "node:assert/strict";

import { enter, mainLine, onEachScreen, onOneScreen, open, page, place, press, sees, settle, stones, texts, useBrowser } from "./browser.js";

useBrowser();

onEachScreen("an opened position gets its verdict and a line, which can be stepped through", async () => {
  await open("game=connect4");
  await settle(0);
  await enter("226744515337");
  await sees("#verdict", "X has a forced win in 17 plies.");
  await sees("#line-title", "Best play");
  assert.equal((await texts("#line li")).length, 17);
  await press("One move forward");
  await sees("#verdict", "X has a forced win in 16 plies.");
  await page.locator("#line button").last().click();
  await sees("#status", "X wins.");
  assert.equal(await stones(), 29);
});

onOneScreen("a win in Gomoku is announced, with a line to its end", async () => {
  await open("game=gomoku&moves=h8,a1,i8,a15,i9,o1");
  await sees("#verdict", "X has a forced win");
  await page.locator("#line button").last().click();
  await sees("#status", "X wins.");
});

onOneScreen("the computer says when it has proved a result", async () => {
  await open("you=o");
  await settle(1);
  await sees("#verdict", "With best play it is a draw.");
  await open("game=gomoku&you=o&moves=h8,a1,i8,a15,j8");
  await settle(5);
  await place("o1");
  await settle(7);
  await sees("#verdict", "X has a forced win in 2 plies.");
});

onOneScreen("Perfect opens Gomoku in the centre, and an estimate keeps its mark", async () => {
  await open("game=gomoku&you=o");
  await settle(1);
  assert.deepEqual([await mainLine(), await texts("#verdict")], ["h8", [""]]);
  await sees("#note", "h8 is an estimate");
  await press("One move back");
  await settle(0);
  assert.deepEqual(await texts("#note"), [""]);
  await press("One move forward");
  await sees("#note", "h8 is an estimate");
});

onOneScreen("two people are told nothing unless they ask", async () => {
  await open("you=both");
  await settle(0);
  await place("b2");
  await settle(1);
  await place("a2");
  await settle(2);
  assert.deepEqual(await texts("#verdict"), [""]);
  assert.ok(await page.locator("#level").isDisabled());
  await page.getByLabel("Analyse every move").check();
  await sees("#verdict", "X has a forced win in 5 plies.");
});
