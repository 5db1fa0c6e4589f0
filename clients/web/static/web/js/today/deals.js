/** The day's deals: each game's first ruleset up front, and its others in a list. */

import { h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardFan } from "../table/cards.js";
import { challengeNote, challengeRow, progressOn, standing } from "../ui/challenge-list.js";
import { actionRow, dealFacts, emptyNote } from "../ui/components.js";
import { iconLink, linkButton } from "../ui/controls.js";
import { hasTutorial, rulesetBlurb, rulesetName } from "../ui/words.js";

const FAN = 5;

/** @param {Api.Today} today In the organiser's order. */
export function families({ challenges, rulesets }) {
  const gameOf = new Map(rulesets.map(({ id, game }) => [id, game]));
  const games = new Set(challenges.flatMap(({ ruleset }) => gameOf.get(ruleset) ?? []));
  return [...games].map((game) => {
    const [first, ...variants] = challenges.filter(({ ruleset }) => gameOf.get(ruleset) === game);
    return { game, first, variants };
  });
}

/** @param {Api.Today} today */
export function mainDeals(today) {
  const deals = families(today).map(({ game, first }) => headliner(first, game, today));
  if (!deals.length) return emptyNote(t("today.none"));
  return h("div", deals.length > 2 ? "deals many" : "deals few", deals);
}

/** @param {Api.Challenge} challenge @param {string} game @param {Api.Today} today */
function headliner(challenge, game, today) {
  const { result, href, action } = progressOn(challenge, today);
  const aside = result
    ? iconLink(t("leaderboard"), "board", `/board/${challenge.id}`)
    : hasTutorial(game) && iconLink(t("tutorial.short"), "help", `/tutorial/${game}`);
  const note = challengeNote(challenge);
  return h(
    "section",
    { class: `headliner stack felt ${game}`, "aria-label": rulesetName(challenge.ruleset) },
    cardFan(challenge.deck?.slice(0, FAN) ?? Array(FAN).fill(null)),
    h(
      "div",
      "words",
      h("h2", {}, rulesetName(challenge.ruleset)),
      h("p", note ? "note" : "blurb", note || rulesetBlurb(challenge.ruleset)),
      result ? standing(result) : dealFacts(challenge),
    ),
    actionRow(
      result ? linkButton(t("result"), href) : linkButton(action, href, { kind: "gold" }),
      aside,
    ),
  );
}

/**
 * Folded on a phone.
 * @param {Api.Today} today
 */
export function variantLists(today) {
  const open = matchMedia("(width >= 740px)").matches;
  const lists = families(today)
    .filter(({ variants }) => variants.length)
    .map(({ game, first, variants }) => {
      const key = first.ruleset === game ? "variants.more" : "variants.of";
      const title = h("h2", {}, t(key, { game: rulesetName(game) }));
      const rows = variants.map((each) => challengeRow(each, today, rulesetBlurb(each.ruleset)));
      const summary = h("summary", "spread", title, icon("next"));
      return h("details", { class: "panel variants", open }, summary, h("ul", "rows", rows));
    });
  return lists.length > 0 && h("div", "deals", lists);
}
