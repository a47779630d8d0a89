// Checks the site's solver against files of labelled positions, and times it beside the native
// program. scripts/site-speed runs it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { chromium } from "playwright-core";

import { startHost } from "../hosts.js";
import { solveInPage, solveNatively } from "./solvers.js";

const [game, ...files] = process.argv.slice(2);
const ROUNDS = Number(process.env.ROUNDS ?? 3);
const total = (answers, key) => answers.reduce((sum, answer) => sum + answer[key], 0);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const host = await startHost();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${host.port}${host.folder}`);
console.log(`Chromium ${browser.version()}\n\n| Set | Positions | Nodes | Native, s | Page, s | Page's speed |\n| --- | --: | --: | --: | --: | --: |`);
for (const file of files) {
  const rows = readFileSync(file, "utf8").split("\n").filter((line) => /^[^#\s]/.test(line)).map((line) => line.trim().split(/\s+/));
  const positions = rows.map(([position]) => position);
  const [native, inPage] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    native.push(solveNatively(game, positions, false));
    inPage.push(await solveInPage(page, game, positions, false));
    assert.deepEqual(inPage.at(-1).map(({ score }) => score), rows.map(([, score]) => Number(score)), file);
    assert.equal(total(inPage.at(-1), "nodes"), total(native.at(-1), "nodes"), file);
  }
  const [nativeSeconds, pageSeconds] = [native, inPage].map((rounds) => median(rounds.map((answers) => total(answers, "seconds"))));
  console.log(`| ${basename(file)} | ${rows.length} | ${total(native[0], "nodes").toLocaleString("en")} | ` +
    `${nativeSeconds.toPrecision(3)} | ${pageSeconds.toPrecision(3)} | ${(nativeSeconds / pageSeconds).toFixed(2)} |`);
}
await browser.close();
host.stop();
