import assert from "node:assert/strict";
import { test } from "node:test";

import { nextStep } from "../../../../clients/web/static/web/js/today/next-step.js";

const rulesets = [
  { id: "row-strict", game: "row", dailies_can_be_won: false, active: true },
  { id: "row", game: "row", dailies_can_be_won: true, active: true },
  { id: "row-line", game: "row", dailies_can_be_won: true, active: true },
  { id: "golf", game: "golf", dailies_can_be_won: true, active: true },
];

function offered(result, { played = [], begun = [], changes = {} } = {}) {
  const challenges = rulesets.map(({ id, dailies_can_be_won: winnable }) => ({
    ...{ id, ruleset: id, winnable, ends_at: "2999-01-01T00:00:00Z" },
    ...changes[id],
  }));
  const [results, games] = [played, begun].map((ids) => ids.map((challenge) => ({ challenge })));
  const { daily, practice } = nextStep(result, { rulesets, challenges, results, games });
  return daily?.id ?? `practise ${practice}`;
}

const daily = (id) => ({ challenge: id, ruleset: id });

test("after a daily comes one under way, then another game, then a variant", () => {
  assert.equal(offered(daily("row"), { begun: ["row-line"] }), "row-line");
  assert.equal(offered(daily("row")), "golf");
  assert.equal(offered(daily("row"), { played: ["golf"] }), "row-line");
  assert.equal(offered(daily("row"), { played: ["golf", "row-line"] }), "practise row");
});

test("a deal that is void, over or not known to have a win is never offered", () => {
  const played = ["row", "row-line"];
  for (const golf of [{ void: true }, { winnable: false }, { winnable: null }])
    assert.equal(offered(daily("row-strict"), { played, changes: { golf } }), "practise row");
  const changes = { "row-strict": { ends_at: "2001-01-01T00:00:00Z" } };
  assert.equal(offered(daily("row"), { changes }), "practise row");
});

test("practice goes on in its ruleset, unless that cannot be won", () => {
  assert.equal(offered({ challenge: null, ruleset: "row-line" }), "practise row-line");
  assert.equal(offered({ challenge: null, ruleset: "row-strict" }), "golf");
});
