import assert from "node:assert/strict";
import { join } from "node:path";

import {
  enter, inUrl, IS_SITE, isInView, mainLine, onEachScreen, onOneScreen, open, page, place, press, sees, settle, stones, texts, useBrowser,
} from "./browser.js";
import { folder, proof } from "./proofs.js";

useBrowser(...proof("pairs", "--game", "5x5,k=5"), ...proof("claims", "--game", "connect4", "........................xxx....oxo..o.xoxo"),
  ...proof("win", "b2", "a2"), ...proof("three", "--game", "connect4", "46273"), ...proof("draw"),
  ...proof("cube", "--game", "qubic", "a1:1 b2:2 d1:1 c2:2 a4:1 b3:4 d4:4 c1:3"), ...proof("five", "--game", "gomoku", "h8 a1 i8 a15 i9 o1"));

async function playAgainst(name) {
  await open();
  await settle(0);
  if (IS_SITE) await page.getByLabel("Open a proof").setInputFiles(join(folder, name));
  else await page.getByLabel("Proof that it plays from").selectOption(name);
  await sees("#claim", "The proof shows");
}

const namesOf = (selector) => page.locator(`.cell:has(${selector})`).evaluateAll((cells) => cells.map((cell) => cell.dataset.name));

onEachScreen("a proof's pairs are drawn, and it keeps to them", async () => {
  await playAgainst("pairs");
  await sees("#claim", "the game is a draw. It plays O, and cannot lose.");
  await sees("#grounds", "settles it");
  const cell = page.locator(".cell:has(.pair)").first();
  const partner = /paired with (\w+)/.exec(await cell.getAttribute("aria-label"))[1];
  await cell.click();
  await page.getByLabel(`${partner}, O`).waitFor();
  await sees("#grounds", "settles it");
  const marks = await texts(".pair");
  assert.equal(new Set(marks).size * 2, marks.length);
});

onOneScreen("a proof's claimed cells are drawn", async () => {
  await playAgainst("claims");
  await sees("#grounds", "A follow-up settles it");
  assert.ok((await page.locator(".claim").count()) > 0);
});

onEachScreen("a proof takes the winner's side, and wins", async () => {
  await playAgainst("win");
  await sees("#verdict", "X has a forced win");
  for (let count = 3; /to move/.test(await settle(count)); count += 2) await page.locator(".cell:not(.x, .o)").first().click();
  await sees("#status", "X wins. You lose.");
  assert.equal(await inUrl("you"), "o");
  await press("New game");
  await settle(3);
});

onEachScreen("an open three is named and marked, and each move's answer is shown", async () => {
  await playAgainst("three");
  await sees("#situation", "X threatens to complete a line in column 1 (row 1) and column 5 (row 1), and O can block only one.");
  assert.deepEqual(await namesOf(".block"), ["column 1, row 1", "column 5, row 1"]);
  await page.getByLabel(/^column 1, row 1, .*X answers 5, and wins/).waitFor();
  assert.equal((await texts(".cell .answer")).length, 7);
  assert.equal((await texts("#answers li"))[0], "1: X answers 5, and wins");
  await press("Hint");
  await sees("#note", "Hint:");
  await page.evaluate(() => scrollTo(0, 0));
  for (const part of ["#board", "#note", "#situation", "#new"]) assert.ok(await isInView(part), part);
}, ["laptop", "phone"]);

onOneScreen("in Qubic the first mark is the cell to block, and the answer is the one that was shown", async () => {
  await playAgainst("cube");
  let blocks = 0;
  for (let count = 9; /to move/.test(await settle(count)); count += 2) {
    await sees("#situation", /./);
    const block = /at (\S+), so O must block/.exec(await page.locator("#situation").textContent())?.[1];
    if (block) assert.deepEqual([await namesOf(".block"), await namesOf(".claim:text-is('1')")], [[block], []]);
    blocks += Number(Boolean(block));
    const cell = block ? page.locator(".cell:has(.block)") : page.locator(".cell:not(.x, .o)").first();
    const [, answer] = /X answers ([^,]+)/.exec(await cell.getAttribute("aria-label"));
    await cell.click();
    await page.getByLabel(new RegExp(`^${answer}, X$`)).waitFor();
  }
  assert.ok(blocks > 0);
});

onOneScreen("a hint comes from a proof that is loaded, even if it is switched off", async () => {
  await playAgainst("five");
  await settle(7);
  const [first] = await texts("#moves li");
  await page.getByLabel("Proof that it plays from").selectOption("");
  await page.getByLabel("You play").selectOption("both");
  await press("One move back");
  await settle(6);
  await press("Hint");
  await sees("#note", `Hint: ${first}, for a win, from the proof “five”.`);
});

onOneScreen("changing sides against a drawn proof leaves a game that goes on", async () => {
  await playAgainst("draw");
  const opening = async () => (await texts("#moves li"))[0];
  await page.getByLabel("You play").selectOption("o");
  await settle(1);
  const other = (await opening()) === "a1" ? "c3" : "a1";
  await page.getByLabel("You play").selectOption("x");
  await settle(2);
  await press("New game");
  await settle(0);
  await place(other);
  await settle(2);
  await page.getByLabel("You play").selectOption("o");
  await sees("#note", "so this is a new game");
  await settle(1);
  await sees("#claim", "It plays X");
});

onOneScreen("opening a position keeps the proof, or says why not", async () => {
  await playAgainst("draw");
  await enter("a1 a2");
  await sees("#situation", "Move 2 leaves the proof, in which O plays b2. So the computer searches here.");
  await sees("#claim", "It says nothing of this position.");
  await place("c3");
  await settle(4);
  assert.equal(await inUrl("proof"), "draw");
  await enter("xo./.../...");
  await sees("#note", "The proof “draw” is switched off");
  assert.deepEqual([await inUrl("proof"), await stones()], [null, 2]);
});

onOneScreen("a game against a proof outlasts a reload", async () => {
  await playAgainst("draw");
  await place("a1");
  await settle(2);
  await page.reload();
  if (IS_SITE) {
    await sees("#problem", "The proof “draw” is not open");
    await page.getByLabel("Open a proof").setInputFiles(join(folder, "draw"));
  }
  await sees("#situation", "O answers");
  assert.equal(await mainLine(), "a1 b2");
  await open("proof=other");
  await sees("#problem", "“other”");
});

onOneScreen("a link cannot put a proof's verdict on another board", async () => {
  await playAgainst("draw");
  await open("proof=draw&moves=.../ox./...");
  await sees("#problem", "The link's moves cannot be used.");
  await settle(0);
});
