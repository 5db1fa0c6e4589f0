import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {Omit<Api.Rating, "races">} rating A provisional one has a question mark, as in chess. */
export const ratingFigure = ({ rating, provisional }) =>
  h(
    "strong",
    "rating",
    rating,
    provisional && [
      h("span", { "aria-hidden": true }, "?"),
      h("span", "unseen", `, ${t("ratings.provisional")}`),
    ],
  );

/** @param {{before: number, after: number}} change */
export function ratingChange({ before, after }) {
  const sign = after < before ? "−" : "+";
  return h("b", after < before ? "rating-fell" : "rating-rose", sign, Math.abs(after - before));
}
