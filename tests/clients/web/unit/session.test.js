import assert from "node:assert/strict";
import { test } from "node:test";

import { ApiError } from "../../../../clients/web/static/web/js/core/http.js";
import { Session } from "../../../../clients/web/static/web/js/play/session.js";

const opening = () => ({
  id: crypto.randomUUID(),
  version: 0,
  moves: [],
  score: 2,
  finished: false,
  position: { layout: "line", cards: ["2C", "3C"], waste: [] },
  effects: { "2C": { card: "2C", to: "waste", score: 1 } },
});

/** Taps a card, and resolves with the first event of this kind. */
function tapUntil(event, server, attempt) {
  return new Promise((resolve) => {
    const ignore = () => {};
    const listener = { changed: ignore, confirmed: ignore, failed: ignore, [event]: resolve };
    const session = new Session(attempt, server, listener, new AbortController().signal);
    session.start();
    session.act({ type: "tap", key: "2C" });
  });
}

test("a move after the challenge has closed leads to the game's result", async () => {
  const attempt = opening();
  const server = {
    play: () => Promise.reject(new ApiError({ code: "challenge_closed", status: 409 })),
    attempt: async () => attempt,
    finish: async ({ moves }) => ({ moves }),
  };
  assert.deepEqual(await tapUntil("finished", server, attempt), { moves: [] });
});

test("a move that meets a passing fault is sent again with the same version", async () => {
  const sent = [];
  async function play(attempt, move) {
    if (sent.push([attempt.version, move]) === 1)
      throw new ApiError({ code: "unavailable", status: 503 });
    return { ...attempt, version: 1, moves: [move], effects: {} };
  }
  await tapUntil("confirmed", { play }, opening());
  assert.deepEqual(sent, [
    [0, "2C"],
    [0, "2C"],
  ]);
});
