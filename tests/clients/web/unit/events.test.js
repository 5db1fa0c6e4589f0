import assert from "node:assert/strict";
import { test } from "node:test";

import { useLanguage, usePart } from "../../../../clients/web/static/web/js/core/i18n.js";
import { become } from "../../../../clients/web/static/web/js/core/identity.js";
import { league } from "../../../../clients/web/static/web/js/core/league.js";
import { needsName } from "../../../../clients/web/static/web/js/events/naming.js";
import { nextRound } from "../../../../clients/web/static/web/js/events/rounds.js";
import {
  formatMinutes,
  formatTime,
  ordinal,
  whyAbove,
} from "../../../../clients/web/static/web/js/events/words.js";

await usePart("events");

test("the reason for a place is the first figure that differs", async () => {
  await useLanguage("en", []);
  const row = { rank: 1, over_par: 4, milliseconds: 60_000, undos: 2, moved: true };
  const why = (differences, tieBreak) =>
    whyAbove(row, { ...row, rank: 2, player: { name: "Bo" }, ...differences }, tieBreak);
  assert.equal(why({ over_par: 7, milliseconds: 1 }, "time"), "3 better on score than Bo");
  assert.equal(why({ milliseconds: 60_004 }, "time"), "Same total, but 0.004 sec faster than Bo");
  assert.equal(why({ milliseconds: 125_300 }, "time"), "Same total, but 1:05.3 faster than Bo");
  assert.equal(why({ undos: 3, milliseconds: 1 }, "undos"), "Same total, but 1 undo fewer than Bo");
  assert.equal(why({ rank: 1, undos: 9 }, "none"), "Shares the place with Bo");
  assert.equal(why({ moved: false, milliseconds: 0 }, "time"), "Has a result, unlike Bo");
});

test("places, lengths and times follow the language", async () => {
  await useLanguage("en", []);
  assert.deepEqual([1, 2, 3, 11, 22].map(ordinal), ["1st", "2nd", "3rd", "11th", "22nd"]);
  assert.equal(formatMinutes(1501), "1 day 1 hour 1 minute");
  assert.equal(formatTime(59_999), "0:59.9");
  await useLanguage("ru", []);
  assert.equal(ordinal(3), "3-е");
  assert.equal(formatMinutes(125), "2 часа 5 минут");
  assert.equal(formatTime(245_300), "4:05,3");
});

test("the next round is the one under way, or the first that can still count", () => {
  const [done, begun] = [{ finished: true }, { finished: false }];
  const next = (games, lapsed = []) => nextRound({ me: { games, lapsed } });
  assert.equal(next([done, null, null]), 1);
  assert.equal(next([null, done, begun]), 2);
  assert.equal(next([null, done, null], [1]), 2);
  assert.equal(next([null, done], [1]), -1);
});

test("a guest is asked for a name only where the league would take one", () => {
  become({ id: 1, name: "Guest-43ZYD8RW", guest: true, token: "t" });
  assert.equal(needsName(), true);
  league.joining = "closed";
  assert.equal(needsName(), false);
});
