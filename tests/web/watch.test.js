import assert from "node:assert/strict";

import { goBack, inUrl, isInView, onEachScreen, onOneScreen, open, page, press, sees, settle, texts, useBrowser } from "./browser.js";

useBrowser();

async function load(text) {
  await page.getByLabel("A tree of numbers").fill(text);
  await press("Load");
}

onEachScreen("a typed tree is stepped through", async () => {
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

onOneScreen("tic-tac-toe is watched on the classroom scale", async () => {
  await open("view=watch&source=start");
  await sees("#counts", "minimax visits 549,946");
  await page.getByLabel("A tree of numbers").fill("b2 a2");
  await press("Load");
  await sees("#counts", /minimax visits \d,\d{3} /);
  await press("To the end");
  await sees("#narration", "The value of the tree is 6.");
});

onOneScreen("typed numbers are leaves, unless they are said to be moves", async () => {
  await open("view=watch&source=start");
  for (const [text, nodes, value] of [["3,15,2,10,12,5,2,23", 15, "12"], ["3,5,2,9", 7, "3"], ["[[−3, ∞], [−∞], 0, [−1]]", 9, "0"]]) {
    await load(text);
    await sees("#counts", `minimax visits ${nodes} `);
    await press("To the end");
    await sees("#narration", `The value of the tree is ${value}.`);
  }
  await load("3,5,2,9");
  await page.getByLabel("Numbers are tic-tac-toe moves").check();
  await page.locator("#scale").waitFor();
  await press("To the end");
  await sees("#narration", "The value of the tree is 10. The best move is a3");
});

onEachScreen("bounds are drawn as bounds, and the best line is named", async () => {
  await open("view=watch&source=b2 a1 c3");
  await press("To the end");
  await sees("#narration", /The value of the tree is 0\. The best move is a3, and the best line is a3 → /);
  const values = await texts(".node.min .value");
  assert.ok(values.includes("0") && values.includes("≤0"), String(values));
  await sees("#partial", "Only a part of the tree is drawn");
  const { x, width } = await page.locator("#tree svg").boundingBox();
  assert.ok(x >= 0 && x + width <= page.viewportSize().width);
});

onEachScreen("a step does not scroll, and the URL keeps it", async () => {
  await open("view=watch&source=start");
  await page.getByLabel("Algorithm").selectOption("minimax");
  await sees("#counts", "Nodes so far");
  await page.locator("#step").evaluate((button) => button.scrollIntoView());
  await page.locator("#step").focus();
  const scrolled = () => page.evaluate(() => Math.round(scrollY));
  const before = await scrolled();
  assert.ok(before > 0 || page.viewportSize().width > 1000);
  for (let step = 0; step < 5; step++) await page.keyboard.press("Enter");
  assert.equal(await scrolled(), before);
  const narration = await page.locator("#narration").textContent();
  await page.reload();
  await sees("#narration", narration);
  assert.deepEqual([await inUrl("step"), await page.getByLabel("Algorithm").inputValue()], ["5", "minimax"]);
});

onOneScreen("the root applies at once, a subtree is skipped, and a bad tree leaves no old one", async () => {
  await open("view=watch&source=3,5,2,9");
  await page.getByLabel("Tree's root").selectOption("min");
  await sees("#narration", "MIN is to choose");
  await press("Skip subtree");
  await sees("#narration", "MAX gets 5. Its best is 5, with α = 5 and β = ∞. It returns 5.");
  await load("[1,2,x]");
  await sees("#subject-problem", "At character 6: 'x' is not a number");
  assert.equal(await page.locator("#tree").isVisible(), false);
  await goBack();
  await sees("#narration", "It returns 5.");
});

onEachScreen("a position in Play leads to its tree, and back", async () => {
  await open("game=4x3,k=3,gravity&you=both&moves=1,2,3,4,1&ply=1");
  await settle(1);
  assert.ok(await page.getByRole("button", { name: "See its tree" }).isDisabled());
  await page.locator("#moves button").last().click();
  await settle(5);
  await press("See its tree");
  await press("To the end");
  await sees("#narration", /The best move is \d/);
  await goBack().then(() => settle(5));
  await press("Watch");
});

onOneScreen("it says who moves and who wins, and names the moves that are equally good", async () => {
  await open("view=watch&source=b2");
  await sees("#narration", "MAX (O) is to choose");
  await press("To the end");
  await sees("#narration", "The moves a3, c3, a1 and c1 are equally good. O is to move, and with best play it is a draw.");
  await load("b2 a2 a1");
  await sees("#narration", "MAX (O) is to choose");
  await press("To the end");
  await sees("#narration", "O is to move, and with best play X wins.");
});

onOneScreen("trees are read as programs have them, and only the controls that apply are enabled", async () => {
  await open("view=watch");
  const enabled = () => Promise.all(["#branching", "#root", "#as-moves"].map((control) => page.locator(control).isEnabled()));
  for (const [text, nodes, controls] of [["((3,5),(2,9),(1))", 9, [false, true, false]], ["int scores[] = {3, 5, 2, 9};", 7, [true, true, true]],
    ["scores = [[1, 2], 3]", 5, [false, true, false]], ["xox/xo./.xo", 5, [false, false, false]]]) {
    await load(text);
    await sees("#counts", `minimax visits ${nodes} `);
    assert.deepEqual(await enabled(), controls, text);
  }
});

onOneScreen("a tree that is too large is told so, and no old answer stays under a new tree", async () => {
  await open("view=watch");
  await press("To the end");
  await sees("#narration", "The value of the tree is 5.");
  await page.getByLabel("A tree of numbers").fill("1,2");
  await sees("#narration", "Press Load");
  assert.equal(await page.locator("#tree").isVisible(), false);
  for (const [leaves, cause] of [[4096, "over 4,000 nodes"], [65536, "too large for the page"]]) {
    await load(`[${Array(leaves).fill(1)}]`);
    await sees("#subject-problem", cause);
    assert.deepEqual([await texts("#subject-problem button"), await texts("#counts")], [[], [""]]);
  }
});

onEachScreen("a large tree is seen whole, with its current node and all of its conclusion in view", async () => {
  const isInArea = (selector) => page.locator(selector).evaluate((element) => {
    const [inner, outer] = [element, document.getElementById("tree")].map((each) => each.getBoundingClientRect());
    return inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  });
  await open(`view=watch&source=${Array.from({ length: 64 }, (_, leaf) => (leaf * 37) % 64)}`);
  await sees("#counts", "minimax visits 127");
  assert.equal(await page.locator(".node").count(), 127);
  for (const step of [6, 60, 100]) {
    await page.locator("#timeline").fill(String(step));
    assert.ok((await isInArea(".current rect")) && (await isInView(".current rect")), `step ${step}`);
  }
  await press("Fit");
  assert.ok(await isInArea("#tree svg"));

  await load("b2 a2");
  await sees("#partial", "around the path");
  await press("To the end");
  assert.ok(await page.locator("#narration").evaluate((words) => words.scrollHeight <= words.clientHeight));
  assert.ok((await isInView("#narration")) && (await isInView(".current rect")));
  await page.getByLabel("Whole tree").check();
  assert.ok((await page.locator(".node").count()) > 1000);
}, ["laptop", "phone", "sideways"]);

onEachScreen("the first example is seen whole, at a size that can be read", async () => {
  await open("view=watch");
  await sees("#counts", "minimax visits 15");
  const area = await page.locator("#tree").boundingBox();
  const leaf = await page.locator(".leaf rect").last().boundingBox();
  assert.ok(leaf.y + leaf.height <= area.y + area.height && leaf.x + leaf.width <= area.x + area.width + 1 && leaf.height > 15);
}, ["phone", "sideways"]);
