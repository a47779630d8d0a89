import assert from "node:assert/strict";

import { mainLine, onEachScreen, onOneScreen, open, page, press, proxy, sees, settle, texts, useBrowser } from "../browser.js";

useBrowser();

const html = (status) => (answer) => answer.writeHead(status, { "Content-Type": "text/html" }).end("<html>Bad Gateway</html>\n");
// A browser drops what a page has not read when the connection breaks, so the cut waits for a sign that it has.
const cut = (start, hasArrived) => (answer) => {
  hasArrived().finally(() => answer.destroy());
  answer.writeHead(200).write(start);
};
const ended = (start) => (answer) => answer.writeHead(200).end(start);
const busy = (answer) => answer.writeHead(503, { "Retry-After": "1" }).end('{"error":"busy"}');
const ONE_VALUE = '{"move":"a3","cell":0,"result":"draw","score":0,"plies":9}\n';

onEachScreen("a move that fails can be asked for again", async () => {
  await open();
  await settle(0);
  const failures = [[html(502), "status 502"], [html(503), "status 503"], [html(200), "did not come from inarow"],
    [cut('  {"move":', () => page.waitForResponse(/move$/)), "cut off"], [ended("  "), "cut off"]];
  for (const [spoil] of failures) proxy.spoil("move", spoil);
  await page.getByLabel("a1, empty").click();
  for (const [, cause] of failures) {
    await sees("#problem", cause);
    await sees("#status", "O to move");
    await press("Retry");
  }
  await settle(2);
  assert.equal(await page.locator("#problem").isVisible(), false);
});

onEachScreen("a page that cannot open can try again", async () => {
  proxy.spoil("position", html(502));
  proxy.spoil("position", (answer) => answer.writeHead(400).end('{"error":"the request is too slow","code":"too_slow"}'));
  await open("game=connect4&you=both&moves=4453");
  await press("Retry");
  await sees("#problem", "too slow");
  await press("Retry");
  await settle(4);
  proxy.spoil("position", html(502));
  await page.getByLabel("column 1, row 6").click();
  await sees("#status", "The position cannot be shown");
  assert.equal(await page.locator("#board").isVisible(), false);
  await press("Retry");
  await settle(5);
  proxy.spoil("tree", html(500));
  await press("Watch");
  await press("Retry");
  await sees("#narration", "MAX is to choose");
});

onEachScreen("an analysis or a review that is cut says so", async () => {
  proxy.spoil("analyze", cut(ONE_VALUE, () => sees(".cell span", "D")));
  proxy.spoil("analyze", ended(ONE_VALUE));
  proxy.spoil("review", ended('{"ply":1,"result":"draw"}\n'));
  await open("you=both&analyse=1&moves=b2&ply=0");
  for (let attempt = 0; attempt < 2; attempt++) {
    await sees("#problem", "cut off");
    assert.deepEqual(await texts(".cell span"), ["D"]);
    await press("Retry");
  }
  await page.locator(".cell .best").first().waitFor();
  await press("Where was it lost?");
  await sees("#review-problem", "cut off");
});

onEachScreen("a busy server is waited for, and then forgotten", async () => {
  let isSeen = false;
  proxy.spoil("analyze", function untilSeen(answer) {
    if (!isSeen) proxy.spoil("analyze", untilSeen);
    busy(answer);
  });
  await open("you=both&analyse=1");
  await page.getByText("The solver is busy").waitFor();
  isSeen = true;
  await page.locator(".cell .best").first().waitFor();
  assert.equal(await page.getByText("The solver is busy").isVisible(), false);
});

onOneScreen("a server that hangs is given up on, and the game stays", async () => {
  await page.clock.install();
  const hang = (name) => new Promise((resolve) => proxy.spoil(name, resolve));
  await open();
  await settle(0);
  const asked = hang("move");
  await page.getByLabel("a1, empty").click();
  await asked;
  await page.clock.fastForward(21000);
  await sees("#problem", "does not answer");
  await press("Retry");
  await settle(2);
  assert.equal(await mainLine(), "a1 b2");

  await press("Watch");
  await press("To the end");
  await sees("#narration", "The value of the tree");
  const askedAgain = hang("tree");
  await press("start");
  await askedAgain;
  assert.deepEqual([await texts("#narration"), await page.locator("#tree").isVisible()], [["Searching…"], false]);
  await page.clock.fastForward(21000);
  await sees("#subject-problem", "does not answer");
});

onOneScreen("a server that refuses is quoted, with a Retry only where that could help", async () => {
  const refusal = (status, code, error) => (answer) => answer.writeHead(status).end(JSON.stringify({ code, error }));
  proxy.spoil("solve", refusal(403, "foreign", "the Host is foreign"));
  await open("moves=b2,a2");
  await sees("#problem", "the Host is foreign");
  await settle(2);
  await press("Retry");
  await sees("#verdict", "X has a forced win in 5 plies.");
  proxy.spoil("tree", refusal(413, "bad_request", "the body is over 100 bytes"));
  await press("Watch");
  await sees("#subject-problem", "The body is over 100 bytes.");
  assert.deepEqual(await texts("#subject-problem button"), []);
});
