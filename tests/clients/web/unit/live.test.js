import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import {
  adjustClock,
  formatClock,
  serverNow,
} from "../../../../clients/web/static/web/js/core/clock.js";
import { become } from "../../../../clients/web/static/web/js/core/identity.js";
import { followEvent, onChange } from "../../../../clients/web/static/web/js/core/live.js";
import { Visit } from "../../../../clients/web/static/web/js/core/visit.js";

let sockets;
let page;

globalThis.WebSocket = class {
  static OPEN = 1;
  sent = [];
  constructor(url) {
    this.url = url;
    sockets.push(this);
  }
  open() {
    this.readyState = 1;
    this.onopen();
  }
  push(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = 3;
  }
};
globalThis.window = globalThis;
globalThis.addEventListener = () => {};
globalThis.document = Object.assign(new EventTarget(), { querySelectorAll: () => [] });
globalThis.Element = class {};
globalThis.location = { origin: "https://league.example" };
become({ id: 1, token: "secret" });

beforeEach(() => {
  [sockets, page] = [[], new AbortController()];
  mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
});
afterEach(() => {
  page.abort();
  mock.timers.reset();
});

/** In steps, so that what each timer sets off has its turn. */
async function wait(ms) {
  for (let passed = 0; passed < ms; passed += 100) {
    await new Promise(setImmediate);
    mock.timers.tick(100);
  }
  await new Promise(setImmediate);
}

function watch(topic) {
  const refresh = mock.fn(async () => {});
  onChange(topic, refresh, page.signal);
  return refresh.mock;
}

test("topics share one socket, whose address has no token, and which ends with the page", async () => {
  watch("standings");
  watch("groups/1");
  const [socket] = sockets;
  socket.open();
  assert.equal(socket.url, "wss://league.example/api/v1/live");
  assert.deepEqual(socket.sent, [
    { subscribe: "standings", token: "secret" },
    { subscribe: "groups/1", token: "secret" },
  ]);
  page.abort();
  await wait(60_000);
  assert.deepEqual(
    sockets.map(({ readyState }) => readyState),
    [3],
  );
});

test("a burst of changes costs a refresh a second, and the last change is not missed", async () => {
  const seen = [];
  let revision = 0;
  new Visit(async () => seen.push(revision), page.signal).follow("standings");
  await wait(1000);
  sockets[0].open();
  while (revision < 25) {
    sockets[0].push({ topic: "standings", revision: ++revision });
    await wait(100);
  }
  await wait(10_000);
  assert.equal(seen.length, 4);
  assert.equal(seen.at(-1), 25);
});

test("heartbeats keep a socket, and silence brings polling and a new one", async () => {
  const refresh = watch("standings");
  sockets[0].open();
  sockets[0].push({ topic: "standings", revision: 1 });
  for (let beat = 0; beat < 3; beat++) {
    await wait(20_000);
    sockets[0].push({ heartbeat: true });
  }
  assert.deepEqual([sockets.length, refresh.callCount()], [1, 1]);
  await wait(37_000);
  assert.equal(sockets.length, 2);
  assert.ok(refresh.callCount() > 1);
});

test("a topic that the socket refuses is polled", async () => {
  const refresh = watch("standings");
  sockets[0].open();
  sockets[0].push({ topic: "standings", code: "too_many_topics" });
  await wait(11_000);
  assert.equal(refresh.callCount(), 3);
});

test("a page that wakes replaces its socket at once", () => {
  watch("standings");
  sockets[0].open();
  globalThis.document.dispatchEvent(new Event("visibilitychange"));
  sockets[1].open();
  assert.deepEqual([sockets[0].readyState, sockets[1].sent.length], [3, 1]);
});

test("a slow poll does not overwrite what the socket has sent meanwhile", async (context) => {
  const scores = [];
  const slowly = () =>
    new Promise((resolve) => setTimeout(resolve, 2000, Response.json({ score: 52 })));
  context.mock.method(globalThis, "fetch", slowly);
  followEvent("1", ({ score }) => scores.push(score), page.signal);
  await wait(3000);
  sockets[0].open();
  sockets[0].push({ topic: "events/1", score: 51 });
  await wait(6000);
  assert.deepEqual([globalThis.fetch.mock.callCount(), scores], [1, [51]]);
});

test("the clock takes the server's time, and a slow reply does not set it back", async () => {
  const noon = Date.parse("2030-01-01T12:00:00Z");
  adjustClock("2030-01-01T12:00:00Z", Date.now());
  assert.equal(serverNow(), noon);
  const sentAt = Date.now();
  await wait(3000);
  adjustClock("2030-01-01T12:00:00.1Z", sentAt);
  assert.equal(serverNow(), noon + 3000);
  adjustClock("2030-01-01T11:00:00Z", Date.now());
  assert.equal(serverNow(), noon - 3_600_000);
});

for (const [when, ask] of Object.entries({
  "after a wait": (visit) => visit.redrawIn(5000),
  "at a moment": (visit) => visit.redrawAt("2030-01-01T12:00:05Z"),
}))
  test(`a page is redrawn ${when}, though its first reply finds the device's clock ahead`, async () => {
    adjustClock("2030-01-01T15:00:00Z", Date.now());
    const draw = mock.fn(async () => {});
    const visit = new Visit(draw, page.signal);
    await visit.run();
    adjustClock("2030-01-01T12:00:00Z", Date.now());
    ask(visit);
    await wait(4900);
    assert.equal(draw.mock.callCount(), 1);
    await wait(100);
    assert.equal(draw.mock.callCount(), 2);
  });

test("a clock shows zero only once the time is up", () => {
  const shown = [-5, 0, 1, 245_000, 3_845_000].map(formatClock);
  assert.deepEqual(shown, ["0:00", "0:00", "0:01", "4:05", "1:04:05"]);
});
