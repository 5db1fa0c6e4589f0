import assert from "node:assert/strict";
import { test } from "node:test";

import { RANKS } from "../../../../clients/web/static/web/js/rules/deck.js";
import { replay } from "../../../../clients/web/static/web/js/rules/game.js";
import { RULESETS } from "../../../../clients/web/static/web/js/rules/rulesets.js";
import { changeBetween } from "../../../../clients/web/static/web/js/table/change.js";

const deck = [..."CDHS"].flatMap((suit) => RANKS.map((rank) => rank + suit));

for (const ruleset of Object.keys(RULESETS)) {
  test(`${ruleset}: two positions tell which card has moved`, () => {
    const start = replay({ ruleset, deck });
    let game = start;
    while (game.legalMoves.length) {
      const move = game.legalMoves[game.moves.length % game.legalMoves.length];
      const { card } = game.effects[move];
      const [before, after] = [game.position, (game = game.after(move)).position];
      const turned = deck[deck.length - 1 - after.stock];
      const expected = card ? { kind: "move", card } : { kind: "deal", card: turned };
      assert.deepEqual(changeBetween(before, after), expected);
      assert.deepEqual(changeBetween(after, before), card && { kind: "undo", card });
      assert.equal(changeBetween(after, after), null);
    }
    assert.equal(changeBetween(game.position, start.position), null);
  });
}
