import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { connect } from "node:net";
import { after, before, test } from "node:test";

import { startServer } from "../hosts.js";

// No machine solves this, so a search of it runs for as long as it is allowed.
const HARD = { game: "11x9,k=4,gravity", position: "start" };

let server;
before(async () => (server = await startServer("--memory", "32M", "--time-limit", "600")));
after(async () => assert.equal(await server.stop(), 130));

const post = (name, body, signal) =>
  fetch(`${server.url}api/${name}`, {
    method: "POST",
    body: typeof body === "string" ? body : JSON.stringify(body),
    signal,
  });

async function call(name, body) {
  const response = await post(name, body);
  const objects = (await response.text()).trim().split("\n").map((line) => JSON.parse(line));
  return { status: response.status, objects, ...objects[0] };
}

/** The server's reply to these very bytes. */
function exchange(request) {
  return new Promise((resolve) => {
    let reply = "";
    const socket = connect(server.port, "127.0.0.1", () => socket.write(request));
    socket.on("data", (data) => (reply += data)).on("error", () => {}).on("close", () => resolve(reply));
  });
}

test("a position has its board, moves, winner and line", async () => {
  const { board, winner, line, legal, played } = await call("position", { game: "connect4", position: "4343434" });
  assert.equal(board, "......./......./...x.../..ox.../..ox.../..ox...");
  assert.deepEqual([winner, line, legal, played.length], ["x", [17, 24, 31, 38], [], 7]);
  assert.equal((await call("position", { game: "3x3,k=3,misere", position: "14253" })).winner, "o");
});

test("an analysis gives every move's score and distance", async () => {
  const { objects } = await call("analyze", { game: "connect4", position: "226744515337" });
  objects.sort((a, b) => a.move - b.move);
  assert.deepEqual(objects.map(({ score }) => score), [-1, 0, -1, 7, 6, -2, 0]);
  assert.equal(objects[3].plies, 17);
});

test("what is not proved is not given as a score", async () => {
  const { objects } = await call("analyze", { ...HARD, seconds: 0.2 });
  assert.deepEqual(objects.map(({ score }) => score), Array(11).fill(null));
  const { estimate, score } = await call("move", { ...HARD, seconds: 0.2 });
  assert.deepEqual([estimate, score], [true, undefined]);
});

test("a review gives the result at every ply", async () => {
  const { objects } = await call("review", { position: "b2,a2,b3" });
  assert.deepEqual(objects.map(({ result }) => result), ["loss", "win", "draw", "draw"]);
});

test("moves may follow a board, and updates bring a result before its distance", async () => {
  const position = { position: "xo./.../...", to_move: "o", moves: "4,8", zero_based: true };
  const { board, to_move, played } = await call("position", position);
  assert.deepEqual([board, to_move, played.map(({ move }) => move)], ["xo./.o./..x", "o", ["b2", "c1"]]);
  const { objects } = await call("review", { ...position, updates: true });
  assert.deepEqual(objects.filter(({ ply }) => ply === 2),
    [{ ply: 2, result: "win" }, { ply: 2, result: "win", score: 3, plies: 1 }]);
});

test("a bad call gets a 400 that names its cause", async () => {
  for (const [name, body, cause] of [
    ["position", "{", /not JSON, at byte 2/],
    ["position", "[]", /must be a JSON object/],
    ["position", "[".repeat(50000), /flat object/],
    ["position", { gmae: "qubic" }, /unknown key gmae/],
    ["position", { game: 7 }, /game must be a string/],
    ["position", { game: "99x99,k=3" }, /99x99/],
    ["analyze", { position: "b2,b2" }, /move 2.*taken/],
    ["position", { position: "b2", moves: "a1,b2" }, /move 2.*taken/],
    ["position", { zero_based: 1 }, /true or false/],
    ["proof", { name: "../x" }, /no proof '..\/x'/],
    ["analyze", { seconds: -1 }, /seconds/],
    ["move", { position: "14253" }, /already over/],
    ["move", { plies: 1.5 }, /plies must be a whole number/],
    ["review", { position: "x../.../..." }, /list of moves/],
    ["tree", { tree: "[1,\n[2,]]" }, /line 2, column 4/],
    ["tree", { tree: `[${Array(4096).fill(1)}]` }, /over 4,000 nodes/],
    ["tree", { game: "connect4" }, /at most 10 empty cells/],
  ]) {
    const { status, error } = await call(name, body);
    assert.equal(status, 400, error);
    assert.match(error, cause);
  }
});

test("foreign, oversized and misdirected requests are refused", async () => {
  const host = `Host: localhost:${server.port}\r\n`;
  const call = `POST /api/position HTTP/1.1\r\n${host}`;
  for (const [request, reply] of [
    [`${call}Origin: http://localhost:${server.port}\r\nContent-Length: 2\r\n\r\n{}`, /^HTTP.{5}200/],
    [`${call}Origin: http://other.test\r\nContent-Length: 2\r\n\r\n{}`, /^HTTP.{5}403.*Origin/s],
    [`${call}Origin: null\r\nContent-Length: 2\r\n\r\n{}`, /^HTTP.{5}403.*Origin/s],
    ["GET / HTTP/1.1\r\nHost: localhost.other.test\r\n\r\n", /^HTTP.{5}403.*Host/s],
    ["GET / HTTP/1.1\r\n\r\n", /^HTTP.{5}403.*Host/s],
    [`${call}Content-Length: 99999999999\r\n\r\n`, /^HTTP.{5}413.*over 65536/s],
    [`${call}Transfer-Encoding: chunked\r\n\r\n`, /^HTTP.{5}411/],
    [`${call}Content-Encoding: gzip\r\nContent-Length: 2\r\n\r\n{}`, /^HTTP.{5}415/],
    [`GET / HTTP/1.1\r\n${host}${"A: b\r\n".repeat(40000)}\r\n`, /^HTTP.{5}400.*too large/s],
    [`GET /api/move HTTP/1.1\r\n${host}\r\n`, /^HTTP.{5}405/],
    [`GET /../README.md HTTP/1.1\r\n${host}\r\n`, /^HTTP.{5}404/],
    [`POST /api/nothing HTTP/1.1\r\n${host}Content-Length: 2\r\n\r\n{}`, /^HTTP.{5}404.*no such call/s],
  ]) {
    assert.match(await exchange(request), reply);
  }
});

test("a request that trickles in is cut off, and a large body hears why it is refused", async () => {
  const head = `POST /api/position HTTP/1.1\r\nHost: localhost\r\n`;
  const trickle = (start) =>
    new Promise((resolve) => {
      let reply = "";
      const socket = connect(server.port, "127.0.0.1", () => socket.write(start));
      const drip = setInterval(() => reply === "" && socket.write(" "), 300);
      socket.on("data", (data) => (reply += data)).on("error", () => {});
      socket.on("close", () => resolve(reply, clearInterval(drip)));
    });
  for (const reply of await Promise.all([trickle(`${head}A:`), trickle(`${head}Content-Length: 999\r\n\r\n`)])) {
    assert.match(reply, /^HTTP.{5}400.*too slow/s);
  }
  assert.equal((await call("position", " ".repeat(3000000))).status, 413);
  const plain = await exchange("GET / HTTP/1.1\r\nHost: localhost\r\nRange: bytes=0-,0-\r\nAccept-Encoding: gzip, br\r\n\r\n");
  assert.match(plain, /^HTTP.{5}200.*<title>/s);
});

test("a busy port gets a clear message", () => {
  const second = spawnSync(process.env.INAROW, ["serve", "--port", String(server.port)], { timeout: 60000 });
  assert.equal(second.status, 2);
  assert.match(String(second.stderr), /the port is in use/);
});

test("a crowd is served or told to wait, and searches stop when their clients leave", async () => {
  const leaving = new AbortController();
  const crowd = await Promise.all(Array.from({ length: 20 }, () => post("analyze", HARD, leaving.signal)));
  const turnedAway = crowd.filter(({ status }) => status === 503);
  assert.deepEqual([crowd.filter(({ ok }) => ok).length, turnedAway.length], [2, 18]);
  assert.match((await turnedAway[0].json()).error, /^busy/);
  assert.equal((await call("move", { position: "b2,a2" })).result, "win");
  const { move, score } = await call("move", { game: "connect4" });
  assert.deepEqual([move, score], ["4", 1]);
  assert.equal((await call("move", { game: "connect4", position: "44444" })).estimate, false);
  assert.equal((await call("analyze", { game: "connect4", position: "4" })).objects.length, 7);

  // Left to themselves, the two searches would keep their seats for ten minutes.
  leaving.abort();
  let status = 503;
  for (let attempt = 0; attempt < 30 && status === 503; attempt++) {
    ({ status } = await call("move", { game: "connect4", position: "434343" }));
  }
  assert.equal(status, 200);
});

test("--searches says how many long searches run at a time", async () => {
  const wider = await startServer("--memory", "32M", "--searches", "3", "--time-limit", "600");
  const leaving = new AbortController();
  const crowd = await Promise.all(Array.from({ length: 4 }, () =>
    fetch(`${wider.url}api/solve`, { method: "POST", body: JSON.stringify(HARD), signal: leaving.signal })));
  leaving.abort();
  await wider.stop();
  assert.deepEqual(crowd.map(({ status }) => status).sort(), [200, 200, 200, 503]);
});
