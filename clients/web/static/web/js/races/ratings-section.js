/** A player's ratings, for their profile. */

import * as api from "../core/api.js";
import { formatMoment } from "../core/dates.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { joinFacts, linkRow, panel } from "../ui/components.js";
import { filledLine, lineChart } from "../ui/line-chart.js";
import { rulesetName } from "../ui/words.js";
import { ratingChange, ratingFigure } from "./rating.js";

/** @param {number | string} playerId @returns {Promise<HTMLElement | null>} Null if unrated. */
export async function ratingsSection(playerId) {
  const ratings = await api.playerRatings(playerId);
  return ratings.length ? panel(t("ratings"), ratings.map(ratingWithHistory)) : null;
}

/** @param {Api.GameRating} rating */
function ratingWithHistory(rating) {
  const { game, races, provisional, history } = rating;
  const detail = joinFacts(
    t("ratings.count", { n: races }),
    provisional && t("ratings.provisional"),
  );
  const board = withQuery("/ratings", { game });
  const changes = history.map((race) =>
    h("li", "spread", formatMoment(race.at), h("span", {}, ratingChange(race), " → ", race.after)),
  );
  return h(
    "div",
    "rating-history",
    h("ul", "rows", linkRow(board, rulesetName(game), detail, ratingFigure(rating))),
    history.length > 0 && [
      historyChart([history[0].before, ...history.map(({ after }) => after)]),
      h("details", {}, h("summary", {}, t("ratings.history")), h("ul", {}, changes.reverse())),
    ],
  );
}

/** @param {number[]} ratings Oldest first, two at least. */
function historyChart(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  /** @type {import("../ui/line-chart.js").Point[]} */
  const points = ratings.map((rating, index) => [
    (100 * index) / (ratings.length - 1),
    (100 * (high - rating)) / Math.max(1, high - low),
  ]);
  const label = t("ratings.chart", { first: `${ratings[0]}`, last: `${ratings.at(-1)}` });
  return lineChart({ label, scale: [high, low], shapes: filledLine(points) }).element;
}
