import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";

import { chromium } from "playwright-core";

import { startServer } from "./server.js";

let server, browser, page, errors;

before(async () => {
  server = await startServer("--memory", "64M", "--time-limit", "120");
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});
after(async () => {
  await browser?.close();
  await server.stop();
});
beforeEach(async () => {
  page = await browser.newPage({ hasTouch: true });
  errors = [];
  page.on("pageerror", (error) => errors.push(error));
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

const open = (state = "") => page.goto(`${server.url}#${state}`);
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const stones = () => page.locator(".cell.x, .cell.o").count();
const values = () => page.locator(".cell span").allTextContents();

/** Waits until the board has so many stones and it is a person's turn, or the game is over. */
async function settle(count) {
  await page.waitForFunction((least) => {
    const status = document.getElementById("status").textContent;
    return /wins|draw/.test(status) || (/to move/.test(status) && document.querySelectorAll(".cell.x, .cell.o").length === least);
  }, count);
  return page.locator("#status").textContent();
}

test("following the hints draws against the perfect level", async () => {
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

test("the worst moves lose, the line is shown, and nothing can follow", async () => {
  await open("you=o&analyse=1");
  for (let count = 1; /to move/.test(await settle(count)); count += 2) {
    await page.locator(".cell span", { hasText: "…" }).first().waitFor({ state: "detached" });
    await page.locator(".cell:has(.loss)").first().tap();
  }
  await sees("#status", "X wins. You lose.");
  assert.ok((await page.locator(".cell.x.line").count()) >= 3);
  const [url, count] = [page.url(), await stones()];
  await page.locator(".cell:not(.x, .o)").first().click({ force: true });
  assert.equal(page.url(), url);

  await press("Where was it lost?");
  await sees("#findings", /^On ply 2, O's .. turned a draw into a loss\.$/);
  await press("Undo");
  await sees("#status", "O to move");
  assert.equal(await stones(), count - 2);
});

test("a Connect Four position is analysed, and comes back from its URL", async () => {
  const analysis = async () => {
    await page.locator(".cell .best").waitFor({ timeout: 120000 });
    return (await values()).sort();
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

  const url = page.url();
  await page.goto("about:blank");
  await page.goto(url);
  assert.deepEqual(await analysis(), expected);
  await press("One move back");
  await settle(11);
  await page.reload();
  await settle(11);
  await press("One move forward");
  await settle(12);
  assert.equal(page.url(), url);
});

test("the keyboard plays, on a board of any size", async () => {
  await open("you=both");
  await settle(0);
  await page.locator("#preset").selectOption("");
  await page.getByLabel("Width").fill("5");
  await press("Set");
  await page.getByLabel("e3, empty").focus();
  for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("d2, X").waitFor();
  await page.getByLabel("Height").fill("99");
  await press("Set");
  await sees("#note", "128");
  assert.equal(await stones(), 1);
});

test("a typed tree is stepped through", async () => {
  await open();
  await press("Watch");
  await sees("#narration", "MAX is to choose, with α = −∞ and β = ∞.");
  await page.getByLabel("A tree of numbers").fill("[[3,5],[2,9]]");
  await press("Load");
  await sees("#counts", "minimax visits 7 and alpha-beta 6");
  for (let step = 0; step < 8; step++) await press("Step");
  assert.equal(await page.locator(".node.pruned").count(), 0);
  await press("Step");
  await sees("#narration", "MIN gets 2. Its best is 2, with α = 3 and β = 2. Cut-off");
  assert.deepEqual(await page.locator(".node.pruned").allTextContents(), ["9"]);
  await press("Step");
  await sees("#narration", "The value of the tree is 3.");

  await page.getByLabel("Algorithm").selectOption("minimax");
  await press("To the end");
  await sees("#counts", "Nodes so far: 7.");
  assert.equal(await page.locator(".node.pruned").count(), 0);
});

test("tic-tac-toe is watched on the classroom scale", async () => {
  await open("view=watch&source=start");
  await sees("#counts", "minimax visits 549,946");
  await page.getByLabel("A tree of numbers").fill("b2 a2");
  await press("Load");
  await sees("#counts", /minimax visits \d,\d{3} /);
  await press("To the end");
  await sees("#narration", "The value of the tree is 6.");
});

test("the URLs of 0.1.0 open what they named", async () => {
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

test("what a URL holds stays text", async () => {
  await open(`game=${encodeURIComponent("<b>bold</b>")}`);
  await sees("#note", "<b>bold</b>");
  assert.equal(await page.locator("#note b").count(), 0);
  await press("New game");
  await settle(0);
});
