/** The day's puzzles, rated puzzles without end, and my puzzle ratings. */

/** @import {Page} from "../core/router.js" */
/** @import {DailyPuzzles, PuzzleRating, PuzzleRecord} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { formatDay } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { poll } from "../core/waiting.js";
import { ratingFigure } from "../races/ratings-section.js";
import { dailyPuzzle, dailyPuzzles, nextPuzzle, puzzleRecord } from "../training/api.js";
import { isAnswered, puzzleRow, puzzleShareText, solvedCount } from "../training/puzzle-set.js";
import { loadTraining } from "../training/resources.js";
import { practiceHead, rulesetPicker } from "../training/tabs.js";
import { panel, waitingNote } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { showError } from "../ui/notices.js";
import { share } from "../ui/sharing.js";
import { rulesetName } from "../ui/words.js";
import { gameView } from "./game.js";

/** @type {Page} */
export async function puzzlesPage({ signal }) {
  const [set, record, rulesets] = await Promise.all([
    dailyPuzzles(),
    puzzleRecord(),
    api.activeRulesets(),
    loadTraining(),
  ]);
  const faceUp = rulesets.filter(({ hidden_cards }) => !hidden_cards).map(({ id }) => id);
  const content = [
    practiceHead("puzzles"),
    faceUp.length
      ? [dailyPanel(set, signal), ratedPanel(record, faceUp, signal)]
      : panel(t("tab.puzzles"), h("p", "empty muted", t("puzzles.none"))),
  ].flat();
  return { title: t("tab.puzzles"), content };
}

/** @type {Page} */
export async function enterDailyPuzzle({ params, signal }) {
  await loadTraining();
  return gameView(dailyPuzzle(Number(params.number), signal), signal);
}

/** @param {DailyPuzzles} first @param {AbortSignal} signal */
function dailyPanel(first, signal) {
  const list = h("div", "stack", waitingNote(t("puzzles.preparing")));
  /** @param {DailyPuzzles} set */
  function show(set) {
    const shareSet = () => share(puzzleShareText(set, location.origin));
    const end = set.puzzles.every(isAnswered) && [
      h("p", {}, t("puzzles.done", solvedCount(set))),
      button(t("share"), shareSet, { kind: "gold", symbol: "share" }),
    ];
    fill(
      list,
      h("ul", "rows", set.puzzles.map(puzzleRow)),
      end && h("div", "spread set-done", end),
    );
  }
  const isReady = (/** @type {DailyPuzzles} */ set) => set.puzzles.length > 0;
  if (isReady(first)) show(first);
  else poll(dailyPuzzles, signal, isReady).then(show).catch(showError);
  const about = t("puzzles.dailyAbout", { date: formatDay(first.date, "full") });
  return panel(t("puzzles.daily"), h("p", "muted", about), list);
}

/** @param {PuzzleRecord} record @param {string[]} rulesets @param {AbortSignal} signal */
function ratedPanel({ ratings, open }, rulesets, signal) {
  const saved = load("puzzles.ruleset");
  const picker = rulesetPicker(rulesets, rulesets.includes(saved) ? saved : "", () => {});
  async function start() {
    save("puzzles.ruleset", picker.value || null);
    await go(`/game/${(await nextPuzzle(picker.value || undefined, signal)).id}`);
  }
  return panel(
    t("puzzles.rated"),
    h("p", "muted", t("puzzles.ratedAbout")),
    h(
      "div",
      "actions puzzle-start",
      picker,
      button(t("puzzles.new"), start, { kind: "primary" }),
      open && linkButton(t("puzzles.resume"), `/game/${open}`),
    ),
    ratings.length > 0 && [
      h("h3", {}, t("puzzles.ratings")),
      h("ul", "rows puzzle-ratings", ratings.map(ratingRow)),
    ],
  );
}

/** @param {PuzzleRating} rating */
function ratingRow(rating) {
  const { game, solved, failed } = rating;
  const detail = t("puzzles.solved", { solved, puzzles: solved + failed });
  const words = h("span", "words", h("strong", {}, rulesetName(game)), h("span", "muted", detail));
  return h("li", "row", words, ratingFigure(rating));
}
