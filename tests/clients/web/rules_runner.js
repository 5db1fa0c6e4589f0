/** Runs the client's rules on the jobs that `test_rules.py` sends, and prints a line for each table. */

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";

import { replay, RESTART, UNDO } from "../../../clients/web/static/web/js/rules/game.js";
import { RULESETS } from "../../../clients/web/static/web/js/rules/rulesets.js";

function countLines({ ruleset, deck, depth }) {
  const rules = RULESETS[ruleset];
  const counts = Array(depth).fill(0);
  function visit(position, ply) {
    const moves = rules.legalMoves(position);
    counts[ply] += moves.length;
    if (ply + 1 === depth) return;
    const next = deck[deck.length - (position.stock ?? 0)];
    for (const move of moves) visit(rules.play(position, move, next), ply + 1);
  }
  visit(rules.start(deck), 0);
  return [counts];
}

/** A secret card is learnt only after its deal, as from the server. */
function play({ steps, ...source }) {
  let game = replay(source);
  const games = [game];
  for (const [step, turned] of steps) {
    for (const back of [UNDO, RESTART]) assert.equal(Boolean(game.after(back)), game.canUndo);
    game = game.after(step);
    assert.equal(game.awaitsCard, Boolean(turned));
    if (turned) {
      assert.deepEqual([game.legalMoves, game.canUndo], [[], false]);
      source.deck = [...source.deck, turned];
      game = replay({ ...source, moves: game.moves });
    }
    games.push(game);
  }
  return games.map((it) => [it.moves, it.position, it.score, it.won, it.canUndo, it.effects]);
}

for (const job of await json(process.stdin)) {
  const lines = job.depth ? countLines(job) : play(job);
  console.log(lines.map((line) => JSON.stringify(line)).join("\n"));
}
