import assert from "node:assert/strict";

import { onEachScreen, open, page, press, proxy, sees, settle, texts, useServer } from "./browser.js";

useServer();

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
  await page.getByText("The server is busy").waitFor();
  isSeen = true;
  await page.locator(".cell .best").first().waitFor();
  assert.equal(await page.getByText("The server is busy").isVisible(), false);
});
