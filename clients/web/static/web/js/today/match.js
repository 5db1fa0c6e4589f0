/** Whom I play today, whether they have played, and where I stand. */

import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mineFirst } from "../core/identity.js";
import { joinFacts, playerName } from "../ui/components.js";
import { rulesetName } from "../ui/words.js";

/** @param {Pick<Api.Today, "division" | "challenges">} today */
export function matchPanel({ division, challenges }) {
  if (!division) return null;
  const { status, number, rank, players, match, deals } = division;
  if (!match && !number && status !== "waiting") return null;
  const [title, state] = match
    ? matchWords(match)
    : status === "waiting"
      ? [t("match.waiting"), t("match.stillCounts")]
      : [t("match.none")];
  const counted = challenges.filter(({ id }) => deals.includes(id));
  const details = joinFacts(
    number && t(rank ? "match.place" : "division.number", { number, rank: rank ?? 0, players }),
    counted.map(({ ruleset }) => rulesetName(ruleset)).join(" + "),
  );
  const words = h(
    "div",
    "words",
    h("h2", {}, title),
    state && h("span", {}, state),
    h("small", "muted", details),
  );
  const link = h("a", { href: "/division", class: "row" }, words, icon("next"));
  return h("section", "panel bare my-match", link);
}

/** @param {Api.Match} match */
function matchWords({ sides }) {
  const [mine, rival] = mineFirst(sides);
  const points = { mine: mine.points ?? 0, theirs: rival.points ?? 0 };
  if (!rival.player) return [t("match.field"), t("match.median", points)];
  const state = rival.forfeit ? "match.forfeit" : rival.played ? "match.soFar" : "match.toPlay";
  return [[t("match.rival"), " ", h("bdi", {}, playerName(rival.player))], t(state, points)];
}
