import assert from "node:assert/strict";
import { test } from "node:test";

import {
  dictionaryOf,
  LANGUAGES,
  t,
  useLanguage,
  usePart,
} from "../../../../clients/web/static/web/js/core/i18n.js";
import { shareText } from "../../../../clients/web/static/web/js/review/share-text.js";
import { turningPointInWords } from "../../../../clients/web/static/web/js/review/turning-point.js";
import { difficultyWords } from "../../../../clients/web/static/web/js/ui/words.js";

const forms = (message) => (typeof message === "string" ? [message] : Object.values(message));
const placeholders = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();
const isPlural = (message) => typeof message === "object" && !Array.isArray(message);

await usePart("later");
const english = await dictionaryOf("en");

for (const language of Object.keys(LANGUAGES)) {
  const words = await dictionaryOf(language);

  test(`${language} has every message, with the same placeholders`, () => {
    assert.deepEqual(Object.keys(words), Object.keys(english));
    for (const [key, message] of Object.entries(words)) {
      for (const text of forms(message))
        assert.deepEqual(placeholders(text), placeholders(forms(english[key])[0]), key);
    }
  });

  test(`${language} has every plural form that a whole number can need`, () => {
    const rules = new Intl.PluralRules(language);
    const needed = new Set(Array.from({ length: 200 }, (_, n) => rules.select(n)));
    for (const [key, message] of Object.entries(words).filter(([, each]) => isPlural(each))) {
      assert.deepEqual(new Set(Object.keys(message)), needed, key);
    }
  });
}

test("the language is the chosen one, else the browser's first that we have, else English", async () => {
  assert.equal(await useLanguage("en", ["ru-RU"]), "en");
  assert.equal(await useLanguage("auto", ["de", "ru-RU", "en"]), "ru");
  assert.equal(await useLanguage("auto", ["de"]), "en");
});

test("Russian counts", async () => {
  await useLanguage("ru", []);
  const counted = [1, 2, 5, 11, 21].map((n) => t("moves", { n }));
  assert.deepEqual(counted, ["1 ход", "2 хода", "5 ходов", "11 ходов", "21 ход"]);
});

test("a turning point claims no more than was proven", async () => {
  await useLanguage("en", []);
  const game = { score: 9, par: 0, moves: Array(43).fill("AS") };
  const say = (there_after, gone_by, changes) =>
    turningPointInWords({ there_after, gone_by }, { ...game, ...changes });
  assert.match(say(43, null, { score: 0 }), /perfect/);
  assert.match(say(6, 7), /^Move 7 is where/);
  assert.match(say(6, 12), /after move 6, and gone by move 12/);
  assert.match(say(0, null), /at the start. Beyond that, nothing is proven/);
  assert.match(say(43, null), /when the game was finished/);
});

test("a win with a score of 0 is shared as a win, without its moves", async () => {
  await useLanguage("en", []);
  const deal = {
    ruleset: "all-in-a-row",
    date: "2030-01-02",
    number: null,
    par: 0,
    par_proven: true,
  };
  const text = shareText(
    { ...deal, score: 0, rank: 1, players: 8, moves: ["7D"], share_key: "7-ab" },
    "https://league.example",
  );
  assert.deepEqual(text.split("\n"), [
    "Patience League · All in a Row · Jan 2",
    `${"🟩".repeat(10)} 🏆`,
    "Score 0 · Par 0 · #1 of 8",
    "https://league.example/?share=7-ab",
  ]);
});

test("a deal that cannot be won says so, and is never called easy", async () => {
  await useLanguage("en", []);
  const say = (difficulty, winnable) =>
    Object.values(difficultyWords({ difficulty, winnable })).filter(Boolean);
  assert.deepEqual(say("easy", true), ["Easy"]);
  assert.deepEqual(say("easy", null), ["Easy"]);
  assert.deepEqual(say("easy", false), ["Cannot be won"]);
  assert.deepEqual(say("hard", false), ["Hard", "Cannot be won"]);
  assert.deepEqual(say(null, null), []);
});

test("the shared squares count from the game's own opening score", async () => {
  await useLanguage("en", []);
  const moves = ["deal", ...Array(7).fill("7D")];
  const golf = { ruleset: "golf", number: 1, par: 0, score: 28, moves, status: "pending" };
  assert.equal(shareText(golf, "").split("\n")[1], "🟩".repeat(2) + "⬜".repeat(8));
});
