/** The day's puzzles, rated puzzles without end, and my puzzle ratings. */

import * as api from "../core/api.js";
import { publicUrl } from "../core/base.js";
import { formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import { go } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { ratingFigure } from "../races/rating.js";
import { dailyPuzzle, dailyPuzzles, nextPuzzle, puzzleRecord } from "../training/api.js";
import { isAnswered, puzzleRow, puzzleShareText, solvedCount } from "../training/puzzle-set.js";
import { practiceHead } from "../training/tabs.js";
import { emptyNote, panel, plainRow, waitingNote } from "../ui/components.js";
import { button, linkButton, rulesetPicker } from "../ui/controls.js";
import { share } from "../ui/sharing.js";
import { rulesetName } from "../ui/words.js";
import { receive } from "../play/outbox.js";
import { gameView } from "./game.js";

const PREPARING_MS = 2000;

/** @type {Page} */
export async function puzzlesPage({ keep, redrawEachMinute, redrawIn, signal }) {
  redrawEachMinute();
  const [set, record, rulesets] = await Promise.all([
    dailyPuzzles(),
    puzzleRecord(),
    keep("rulesets", api.rulesets),
    useFeature("training"),
  ]);
  const faceUp = rulesets.filter((each) => each.active && !each.hidden_cards).map(({ id }) => id);
  if (faceUp.length && !set.puzzles.length) redrawIn(PREPARING_MS);
  const content = [
    practiceHead("puzzles"),
    faceUp.length
      ? [dailyPanel(set), ratedPanel(record, faceUp, signal)]
      : panel(t("tab.puzzles"), emptyNote(t("puzzles.none"))),
  ];
  return { title: t("tab.puzzles"), content };
}

/** @type {Page} */
export async function enterDailyPuzzle(visit) {
  await useFeature("training");
  return gameView(visit, () =>
    dailyPuzzle(Number(visit.params.number), visit.signal).then(receive),
  );
}

/** @param {Api.DailyPuzzles} set */
function dailyPanel(set) {
  const { date, puzzles } = set;
  const shareSet = () => share(puzzleShareText(set, publicUrl("")));
  const end = puzzles.every(isAnswered) && [
    h("p", {}, t("puzzles.done", solvedCount(set))),
    button(t("share"), shareSet, { kind: "gold", symbol: "share" }),
  ];
  const list = [h("ul", "rows", puzzles.map(puzzleRow)), end && h("div", "spread set-done", end)];
  return panel(
    t("today.puzzles"),
    h("p", "muted", t("puzzles.dailyAbout", { date: formatDay(date, "full") })),
    puzzles.length ? list : waitingNote(t("puzzles.preparing")),
  );
}

/** @param {Api.PuzzleRecord} record @param {string[]} rulesets @param {AbortSignal} signal */
function ratedPanel({ ratings, open }, rulesets, signal) {
  const chosen = rulesets.find((id) => id === load("puzzles.ruleset")) ?? "";
  const choose = (/** @type {string} */ id) => save("puzzles.ruleset", id || null);
  choose(chosen); // the last one may have been paused since
  const picker = rulesetPicker(["", ...rulesets], chosen, choose);
  const start = async () => go(`/game/${(await nextPuzzle(signal)).id}`);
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

/** @param {Api.PuzzleRating} rating */
function ratingRow(rating) {
  const { game, solved, failed } = rating;
  const detail = t("puzzles.solved", { solved, puzzles: solved + failed });
  return plainRow(rulesetName(game), detail, ratingFigure(rating));
}
