/** A week's matches: mine first, and then everyone's, day by day. */

import { formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { locale, t } from "../core/i18n.js";
import { isMySide, mineFirst } from "../core/identity.js";
import { joinFacts, listPanel, playerLink } from "../ui/components.js";

/** @param {Api.MatchSide} side */
const nameOf = ({ player }) =>
  player ? playerLink(player) : h("span", "name", t("division.field"));

/** @param {Api.MatchSide} side */
const pointsOf = ({ points, played }) => (played ? points?.toLocaleString(locale()) : "–");

/** @param {Api.Match} match @param {Api.MatchSide[]} sides */
function scoreLine({ status }, sides) {
  const [first, second] = sides.map((side) =>
    h(side.won ? "strong" : "span", {}, side.forfeit ? t("division.forfeit") : pointsOf(side)),
  );
  return h("span", "score-line", status === "void" ? t("division.void") : [first, " : ", second]);
}

/** @param {Api.Match} match @param {Api.MatchSide[]} sides Mine first. */
function outcome({ status }, [mine, rival]) {
  if (status !== "decided") return null;
  if (!mine.played) return t("division.missed");
  return t(mine.won ? "division.won" : rival.won ? "division.lost" : "division.drawn");
}

/** @param {Api.Match[]} matches */
export function myMatches(matches) {
  const rows = matches
    .filter(({ sides }) => sides.some(isMySide))
    .map((match) => {
      const sides = mineFirst(match.sides);
      const when = joinFacts(formatDay(match.day, "full"), outcome(match, sides));
      const words = h("span", "words", nameOf(sides[1]), h("span", "muted", when));
      return h("li", "row", words, scoreLine(match, sides));
    });
  return listPanel(t("division.myMatches"), rows);
}

/** @param {Api.Match[]} matches In order of days. */
export function allMatches(matches) {
  /** @param {Api.Match} match */
  function row(match) {
    const [first, second] = match.sides.map(nameOf);
    return h("li", "fixture", first, scoreLine(match, match.sides), second);
  }
  const days = [...new Set(matches.map(({ day }) => day))].map((day) => [
    h("h3", {}, formatDay(day, "full")),
    h("ul", "rows", matches.filter((match) => match.day === day).map(row)),
  ]);
  const summary = h("summary", {}, t("division.allMatches"));
  return h("details", "panel fixtures", summary, ...days);
}
