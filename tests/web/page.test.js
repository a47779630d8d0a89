import assert from "node:assert/strict";

import { enter, inUrl, onEachScreen, onOneScreen, open, page, press, sees, settle, stones, texts, useBrowser } from "./browser.js";

useBrowser("--time-limit", "120");

async function retype(label, text) {
  await page.getByLabel(label).press("Control+a");
  await page.keyboard.type(text);
}

onEachScreen("following the hints draws against the perfect level", async () => {
  await open();
  for (let count = 0; /to move/.test(await settle(count)); count += 2) {
    await press("Hint");
    await page.locator(".cell.hinted").click();
  }
  await sees("#status", "The game is a draw.");
  assert.equal(await stones(), 9);
  await press("Where was it lost?");
  await sees("#findings", "No move");
});

onEachScreen("the worst moves lose, the line is shown, and nothing can follow", async () => {
  await open("you=o&analyse=1");
  for (let count = 1; /to move/.test(await settle(count)); count += 2) {
    await page.locator(".cell span", { hasText: "…" }).first().waitFor({ state: "detached" });
    await page.locator(".cell:has(.loss)").first().click();
  }
  await sees("#status", "X wins. You lose.");
  assert.ok((await page.locator(".cell.x.line").count()) >= 3);
  const [url, count] = [await inUrl("moves"), await stones()];
  await page.locator(".cell:not(.x, .o)").first().click({ force: true });
  assert.equal(await inUrl("moves"), url);

  await press("Where was it lost?");
  await sees("#findings", /^X was winning from ply 2 on\. On ply 2, O's .. turned a draw into a loss, which gave most away\.$/);
  await press("Undo");
  await sees("#status", "O to move");
  assert.equal(await stones(), count - 2);
});

onEachScreen("a Connect Four position is analysed, and comes back from its URL", async () => {
  const analysis = async () => {
    await page.locator(".cell .best").waitFor({ timeout: 120000 });
    return (await texts(".cell span")).sort();
  };
  await open("you=both");
  await page.locator("#preset").selectOption("connect4");
  await page.locator(".gravity").waitFor();
  for (const [count, column] of [..."226744515337"].entries()) {
    await settle(count);
    await page.getByLabel(`column ${column}, row 6`).click();
  }
  await page.getByLabel("Analyse every move").check();
  const expected = ["D", "D", "L28", "L30", "L30", "W17", "W19"];
  assert.deepEqual(await analysis(), expected);
  assert.equal(await page.locator(".cell:has(.best)").getAttribute("aria-label"), "column 4, row 3, a win in 17 plies");

  const url = await page.evaluate(() => location.href);
  await page.goto("about:blank");
  await page.goto(url);
  assert.deepEqual(await analysis(), expected);
  await press("One move back");
  await settle(11);
  await page.reload();
  await settle(11);
  await press("One move forward");
  await settle(12);
  assert.equal(await page.evaluate(() => location.href), url);
});

onEachScreen("the keyboard plays, on a board of any size", async () => {
  await open("you=both");
  await settle(0);
  await page.locator("#preset").selectOption("");
  await retype("Width", "5");
  await press("Set");
  await page.getByLabel("e3, empty").focus();
  for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("d2, X").waitFor();
  await retype("Height", "99");
  await press("Set");
  await sees("#size #size-problem", "the limit is");
  assert.equal(await stones(), 1);
});

onOneScreen("the URLs of 0.1.0 open what they named", async () => {
  await open("game=5x4,k%3D4,gravity&you=both&level=2&analyse=1&moves=3,3,2&ply=2");
  await settle(2);
  assert.deepEqual([await page.locator(".cell").count(), await page.locator("#moves li").count()], [20, 3]);
  assert.equal(await page.locator("#level").inputValue(), "2");
  await page.locator(".cell .best").first().waitFor();

  await page.goto("about:blank");
  await open("view=watch&source=%5B3,15,2,10,1,7,8,9,4%5D&branching=3&root=min");
  await sees("#counts", "minimax visits 13");
  await press("To the end");
  await sees("#narration", "The value of the tree is 9.");
});

onOneScreen("what a URL holds stays text", async () => {
  await open(`game=${encodeURIComponent("<b>bold</b>")}`);
  await sees("#problem", "<b>bold</b>");
  assert.equal(await page.locator("#problem b").count(), 0);
  await press("New game");
  await settle(0);
});

onOneScreen("a hint keeps a win whose length is not known", async () => {
  await open("game=8x7,k=4,gravity&you=both&analyse=1&moves=4,2,5,3,2,4,5,5,2");
  await page.getByLabel(/column 4, row 3, a win/).waitFor();
  await press("Hint");
  await sees("#note", /^Hint: 4, for a win/);
});

onEachScreen("a position is entered in any form, waits, and is copied out", async () => {
  await open();
  await settle(0);
  await enter(" X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ");
  assert.equal(await settle(3), "O to move");
  assert.equal(await inUrl("position"), "xo./.x./...");
  await press("Let the computer move");
  await settle(4);
  await press("Copy board");
  assert.equal(await page.getByLabel("Position:").inputValue(), "xo./.x./..o");

  await page.getByLabel("Numbers count from 0").check();
  await enter("[4, 0]");
  await settle(2);
  await press("Copy moves");
  assert.equal(await page.getByLabel("Position:").inputValue(), "b2,a3");
  await page.getByLabel("O moves if").check();
  await enter("xo./.../...");
  await sees("#status", "O to move");
  await page.reload();
  assert.equal(await settle(2), "O to move");

  await enter("b2 ∞");
  await sees("#position #written-problem", "Move 2, “∞”");
  assert.equal(await stones(), 2);
});

onOneScreen("a link may hold a board, and does not make the computer move", async () => {
  for (const link of ["moves=xo./.x./...", "position=xo./.x./...", "moves=a3,b3,b2", "position=a3&moves=b3,b2"]) {
    await page.goto("about:blank");
    await open(link);
    assert.equal(await settle(3), "O to move");
    await page.getByRole("button", { name: "Let the computer move" }).waitFor();
  }
});

onOneScreen("changing sides after a loss is no win", async () => {
  await open("moves=a1,b2,a2,a3");
  await settle(4);
  await page.getByLabel("b3, empty").click();
  await sees("#status", "O wins. You lose.");
  await page.getByLabel("You play").selectOption("o");
  await sees("#status", /^O wins\.$/);
});

onEachScreen("a bad link leaves a board that can be used", async () => {
  await open("game=connect4&moves=44538");
  await sees("#problem", "Move 5, “8”: there is no such column: they go from 1 to 7. The board stops before that.");
  await settle(4);
  assert.ok((await page.locator("#problem").boundingBox()).y < (await page.locator("#board").boundingBox()).y);
  await press("Hint");
  await sees("#note", "Hint:");

  await open("game=connect4&moves=330");
  await sees("#problem", "Numbers count from 0");
  assert.doesNotMatch(await page.locator("#problem").textContent(), /--/);
});

onEachScreen("a review says who was winning, and which move gave most away", async () => {
  await open("game=connect4&moves=4,1,4,1,4,1,4");
  await settle(7);
  await press("Where was it lost?");
  await sees("#findings", /^X was winning from the start\. On ply 6, O's 1 turned a loss in \d+ plies into one in 2, which gave most away\.$/);
  assert.deepEqual(await texts("#moves .mistake"), ["1 ?"]);
  await page.getByText("A ply is one move by one side").click();
  await sees("#legend", "the one that gave most away");
});

onOneScreen("the page works where storage is denied", async () => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("denied") }));
  await open();
  await settle(0);
  await press("Switch between light and dark");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

onOneScreen("Enter starts a new row of a drawing", async () => {
  await open("you=both");
  await settle(0);
  await page.getByLabel("Position:").focus();
  await page.keyboard.type("x o .\n. x .\n. . .");
  assert.deepEqual([await stones(), await page.locator("#written-problem").isVisible()], [0, false]);
  await page.keyboard.press("Control+Enter");
  await settle(3);
});

onOneScreen("the examples fit the game, and an error names its game and goes with it", async () => {
  await open("you=both");
  await settle(0);
  await enter("4453");
  await sees("#written-problem", "It was read as Tic-tac-toe");
  for (const game of ["connect4", "qubic", "gomoku", "scorefour", "tictactoe"]) {
    await page.locator("#preset").selectOption(game);
    await sees("#written-game", await page.locator("#preset option:checked").textContent());
    await settle(0);
    assert.equal(await page.locator("#written-problem").isVisible(), false);
    await enter(/such as (.*)/.exec(await page.locator("#written").getAttribute("placeholder"))[1]);
    await settle(2);
  }
});
