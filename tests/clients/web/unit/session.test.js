import assert from "node:assert/strict";
import { test } from "node:test";

import { become } from "../../../../clients/web/static/web/js/core/identity.js";
import { Session } from "../../../../clients/web/static/web/js/play/session.js";

globalThis.addEventListener = () => {};
become({ id: 1, token: "secret" });

const opening = {
  ranked: true,
  version: 1,
  moves: ["AC"],
  score: 2,
  best_score: 2,
  finished: false,
  position: { layout: "line", cards: ["2C", "3C"], waste: ["AC"] },
  effects: { "2C": { card: "2C", to: "waste", score: 1 } },
};
const problem = (status, code) => Response.json({ code }, { status });

/**
 * Taps a card, and resolves with the first event of this kind. The server is a function for each
 * route, by the last part of its path.
 */
function tapUntil(event, attempt, routes) {
  globalThis.fetch = async (url, { body }) =>
    routes[url.split("/").at(-1)](JSON.parse(body ?? "null"));
  return new Promise((resolve) => {
    const ignore = () => {};
    const listener = { changed: ignore, confirmed: ignore, failed: ignore, [event]: resolve };
    const { signal } = new AbortController();
    const session = new Session(attempt, { winning_score: 0 }, listener, signal);
    session.start();
    session.act({ type: "tap", key: "2C" });
  });
}

test("a move after the challenge has closed leads to the game's result", async () => {
  const attempt = { ...opening, id: "closed" };
  const result = await tapUntil("finished", attempt, {
    moves: () => problem(409, "challenge_closed"),
    closed: () => Response.json(attempt),
    finish: () => Response.json({ score: 2 }),
  });
  assert.deepEqual(result, { score: 2 });
});

test("a move that meets a transient fault is sent again with the same version", async () => {
  const attempt = { ...opening, id: "retried" };
  const sent = [];
  const after = { ...attempt, version: 2, moves: ["AC", "2C"], effects: {} };
  await tapUntil("confirmed", attempt, {
    moves: (body) => (sent.push(body) === 1 ? problem(503, "unavailable") : Response.json(after)),
  });
  assert.deepEqual(sent, Array(2).fill({ version: 1, move: "2C" }));
});

test("a move taken back before the server has heard of it is still the best", async () => {
  const attempt = { ...opening, id: "best" };
  const replies = {
    moves: { ...attempt, version: 2, moves: ["AC", "2C"], score: 1, best_score: 1 },
    undo: { ...attempt, version: 3, best_score: 1 },
  };
  globalThis.fetch = async (url, { body }) =>
    Response.json(replies[url.split("/").at(-1)] ?? { sent: JSON.parse(body) });
  const { sent } = await new Promise((finished) => {
    const listener = { changed() {}, confirmed() {}, finished };
    const { signal } = new AbortController();
    const session = new Session(attempt, { winning_score: 0 }, listener, signal);
    session.start();
    session.act({ type: "tap", key: "2C" });
    session.act({ type: "undo" });
    assert.deepEqual([session.view.score, session.bestScore], [2, 1]);
    session.act({ type: "finish", best: true, score: 1 });
  });
  assert.deepEqual(sent, { version: 3, best: true });
});
