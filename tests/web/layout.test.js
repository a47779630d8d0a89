// The page fits the screen and the hand.

import assert from "node:assert/strict";

import { isInView, mainLine, onEachScreen, onOneScreen, open, page, press, sees, settle, stones, useBrowser } from "./browser.js";

useBrowser();

const previews = () => page.locator(".cell[data-preview]").evaluateAll((cells) => cells.map((cell) => cell.dataset.name));

onEachScreen("the board and its buttons are seen together", async () => {
  const cells = { tictactoe: 9, qubic: 64, scorefour: 64, "4x10,k=4,gravity": 40, gomoku: 225, connect4: 42 };
  for (const [game, count] of Object.entries(cells)) {
    await open(`game=${game}&you=both`);
    await page.waitForFunction((wanted) => document.querySelectorAll(".cell").length === wanted, count);
    await settle(0);
    for (const part of ["#status", "#board", "#forward", "#hint", "#new"]) assert.ok(await isInView(part), `${game}: ${part}`);
    if (game === "tictactoe") assert.ok((await page.locator(".cell").first().boundingBox()).width > 75);
  }
}, ["desktop", "phone", "laptop", "sideways"]);

onOneScreen("the keyboard keeps its place in the list of moves", async () => {
  await open("game=connect4&you=both&moves=1,2,3");
  await settle(3);
  await page.locator("#moves button").first().focus();
  await page.keyboard.press("Enter");
  await settle(1);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await settle(2);
});

onOneScreen("Score Four shows where a stone will land, and which way stones fall", async () => {
  await open("game=scorefour&you=both&moves=b1:2");
  await settle(1);
  await sees("#falling", "Stones fall ↓");
  await page.getByLabel("b4:2, empty").hover();
  assert.deepEqual(await previews(), ["b2:2"]);
  await page.getByLabel("b4:2, empty").click();
  await page.getByLabel("b2:2, O").waitFor();
});

// Playwright cannot give Firefox a touch screen.
if (!process.env.FIREFOX) {
  onEachScreen("a tap on a small cell previews, and a second tap or the button plays", async () => {
    await open("game=gomoku&you=both");
    await settle(0);
    await page.getByLabel("g8, empty").tap();
    await page.getByLabel("h8, empty").tap();
    assert.deepEqual([await previews(), await stones(), await isInView("#confirm")], [["h8"], 0, true]);
    await page.getByLabel("h8, empty").tap();
    await settle(1);
    await page.getByLabel("i9, empty").tap();
    await press("Play i9");
    await settle(2);
    assert.equal(await mainLine(), "h8 i9");

    await open("you=both");
    await settle(0);
    await page.getByLabel("b2, empty").tap();
    await settle(1);
  }, ["phone", "sideways"]);
}
