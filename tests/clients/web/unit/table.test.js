import assert from "node:assert/strict";
import { test } from "node:test";

import { useLanguage } from "../../../../clients/web/static/web/js/core/i18n.js";
import { choose } from "../../../../clients/web/static/web/js/play/choices.js";
import { RULESETS } from "../../../../clients/web/static/web/js/rules/rulesets.js";
import { layoutOf } from "../../../../clients/web/static/web/js/table/layouts/index.js";

await useLanguage("en", []);

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const stacksOf = (cards) => cards.map((top) => ({ top, height: 1 }));
const columnsOf = (count, depth) =>
  Array.from({ length: count }, (_, at) => DECK.slice(depth * at, depth * (at + 1)));
const GOLF = {
  layout: "columns",
  columns: columnsOf(7, 5),
  waste: [DECK[35]],
  stock: 16,
  depth: 5,
};
const POSITIONS = {
  row: { layout: "row", stacks: stacksOf(DECK), stock: null },
  "row with a stock": { layout: "row", stacks: stacksOf(DECK.slice(1)), stock: 1 },
  columns: {
    layout: "columns",
    columns: Array.from({ length: 13 }, (_, at) => DECK.slice(4 * at, 4 * at + 4)),
    waste: [],
  },
  fans: { layout: "columns", columns: columnsOf(17, 3), waste: [DECK[51]], depth: 3 },
  "columns with a stock": GOLF,
  line: { layout: "line", cards: DECK, waste: [] },
};
const arrange = (position, box, before) => layoutOf(position).arrange(position, box, 52, before);

for (const [name, position] of Object.entries(POSITIONS)) {
  test(`${name}: every card is inside the table with its index showing, at any size`, () => {
    for (let width = 312; width <= 1400; width += 53) {
      for (let height = 250; height <= 900; height += 47) {
        const { card, spots } = arrange(position, { width, height });
        const size = `at ${width}×${height}`;
        assert.equal(spots.length, position === GOLF ? 37 : 52);
        for (const [index, { x, y }] of spots.entries()) {
          assert.ok(x >= card.width / 2 && x <= width - card.width / 2, size);
          assert.ok(y >= card.height / 2 && y <= height - card.height / 2, size);
          const hides = (other) =>
            Math.abs(other.x - x) < card.width && Math.abs(other.y - y) < card.width / 2;
          assert.ok(!spots.slice(index + 1).some(hides), size);
        }
      }
    }
  });
}

test("a row closes up over the stack that moved", () => {
  const row = { layout: "row", stacks: stacksOf(["7S", "4H", "QC", "7H", "2D"]), stock: null };
  const { stacks } = RULESETS.accordion.play(row, "7H-7S");
  assert.deepEqual(stacks, [{ top: "7H", height: 2 }, ...stacksOf(["4H", "QC", "2D"])]);
});

test("seventeen fans on a 360 px phone are wider than a fingertip", () => {
  assert.ok(arrange(POSITIONS.fans, { width: 352, height: 430 }).card.width >= 48);
});

test("a card dealt to the waste lies face down there until it is named", () => {
  const dealt = RULESETS.golf.play(GOLF, "deal");
  const { spots, waste } = arrange(dealt, { width: 352, height: 430 });
  const { key, x, y } = spots.at(-1);
  assert.deepEqual({ key, x, y }, { key: "unseen", ...waste });
  assert.equal(spots.find((spot) => spot.key === "stock").count, 15);
  assert.deepEqual(dealt.columns, GOLF.columns);
});

test("a line's cards stay put while its ends are taken", () => {
  const box = { width: 352, height: 430 };
  let position = POSITIONS.line;
  let arrangement = arrange(position, box);
  const placeOf = (card) =>
    arrangement.spots.filter(({ key }) => key === card).map(({ x, y }) => [x, y]);
  const home = placeOf(DECK[20]);
  for (const card of [DECK[0], DECK[1], DECK[51], DECK[2], DECK[3]]) {
    position = RULESETS["all-in-a-row-line"].play(position, card);
    arrangement = arrange(position, box, arrangement);
    assert.deepEqual(placeOf(DECK[20]), home);
  }
});

test("what a tap means is read off the effects", () => {
  const effects = {
    "7H-4H": { card: "7H", to: "4H" },
    "7H-7S": { card: "7H", to: "7S" },
    "4H-4C": { card: "4H", to: "4C" },
    deal: { card: null, to: "row" },
  };
  const tap = (key, selected = null) => choose({ type: "tap", key }, effects, selected);
  assert.deepEqual(tap("7H"), { select: "7H" });
  assert.deepEqual(tap("4H", "7H"), { move: "7H-4H" }, "a target comes before its own moves");
  assert.deepEqual(tap("7H", "7H"), {}, "a second tap cannot choose between two moves");
  assert.deepEqual(tap("4H", "4H"), { move: "4H-4C" });
  assert.deepEqual(tap("7S"), { refuse: "7S" });
  assert.deepEqual(tap("stock"), { move: "deal" });
  assert.deepEqual(choose({ type: "drop", key: "4H", to: "7S" }, effects, null), { refuse: "4H" });
});
