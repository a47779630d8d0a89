// What the tests of the page share. Each runs at the size of a desktop and of a phone, against
// `inarow serve`, or if SITE names their folder, against the plain files.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { chromium, firefox } from "playwright-core";

import { startHost, startProxy, startServer } from "./hosts.js";

const SIZES = {
  desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 720 },
  laptop: { width: 1366, height: 650 }, sideways: { width: 740, height: 340 },
};

export const IS_SITE = Boolean(process.env.SITE);

let server, browser;
export let page, proxy;

/** The options are for a server. */
export function useBrowser(...options) {
  before(async () => {
    server = await (IS_SITE ? startHost() : startServer("--memory", "128M", ...options));
    const { CHROMIUM, FIREFOX } = process.env;
    browser = await (FIREFOX ? firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX })
      : chromium.launch({ executablePath: CHROMIUM }));
  });
  after(async () => {
    await browser?.close();
    await server.stop();
  });
}

export function onEachScreen(name, steps, sizes = ["desktop", "phone"]) {
  for (const size of sizes) {
    test(`${name} (${size})`, async () => {
      page = await browser.newPage({ viewport: SIZES[size], hasTouch: !process.env.FIREFOX });
      proxy = await startProxy(server);
      page.setDefaultTimeout(20000);
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      try {
        await steps();
        assert.deepEqual(errors, []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is too wide");
      } finally {
        const path = join(process.env.PICTURES ?? "", `${name.replace(/\W+/g, "-")}-${size}.png`);
        if (process.env.PICTURES) await page.screenshot({ path, fullPage: true });
        await page.close();
        proxy.stop();
      }
    });
  }
}

/** For what does not depend on the size. */
export const onOneScreen = (name, steps) => onEachScreen(name, steps, ["desktop"]);

export const open = (state = "") => page.goto(`${proxy.url}#${state}`);
export const press = (name) => page.getByRole("button", { name, exact: true }).click();
export const sees = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const texts = (selector) => page.locator(selector).allTextContents();
export const stones = () => page.locator(".cell.x, .cell.o").count();
export const inUrl = async (key) => new URLSearchParams(await page.evaluate(() => location.hash.slice(1))).get(key);
export const drop = (column) => page.getByLabel(`column ${column}, row 6`).click();
export const place = (cell) => page.getByLabel(`${cell}, empty`).click();
export const variations = () => page.locator("#variations ol").evaluateAll((lists) => lists.map((list) => list.textContent));
export const mainLine = async () => (await texts("#moves li")).join(" ");
export const goBack = () => page.evaluate(() => history.back());
export const goForward = () => page.evaluate(() => history.forward());

/** Waits until the board has so many stones and the computer is not thinking, or the game is over. */
export async function settle(count) {
  await page.waitForFunction((wanted) => {
    const status = document.getElementById("status").textContent;
    const stones = document.querySelectorAll(".cell.x, .cell.o").length;
    return /wins|draw/.test(status) ? stones <= wanted && stones >= wanted - 1
      : /to move/.test(status) && stones === wanted && !document.getElementById("hint").disabled;
  }, count);
  return page.locator("#status").textContent();
}

export async function enter(position) {
  await page.getByLabel("Position:").fill(position);
  await press("Open");
}

/** Whether all of an element is on the screen, with no scrolling. */
export const isInView = (selector) => page.locator(selector).first().evaluate((element) => {
  const { top, left, bottom, right, height } = element.getBoundingClientRect();
  return height > 0 && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
});

/** Long enough for the computer to have moved, if it were going to. */
export const linger = () => page.waitForTimeout(900);
