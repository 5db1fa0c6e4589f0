import assert from "node:assert/strict";
import { test } from "node:test";

import { usePart } from "../../../../clients/web/static/web/js/core/i18n.js";
import { verdict } from "../../../../clients/web/static/web/js/duels/words.js";

await usePart("duels");

/** An open duel, in which I have finished and have no score. My rival's side is first. */
const unscored = (submission, hasRivalPlayed) => ({
  status: "open",
  my_turn: false,
  submission,
  sides: [
    { player: { id: 1, name: "Ann" }, played: hasRivalPlayed },
    { player: { id: 2, name: "Bob" }, played: false },
  ],
});

test("my game is being checked until the duel has it, or while only it is awaited", () => {
  assert.equal(verdict(unscored(null, false)), "Checking your game…");
  assert.equal(verdict(unscored(7, true)), "Checking your game…");
});

test("with my game voided, the duel waits for my rival", () => {
  assert.equal(verdict(unscored(7, false)), "Waiting for your rival");
});
