/** Choosing a deal to practise on. */

import * as api from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { gameRow } from "../ui/challenge-list.js";
import { choiceList } from "../ui/controls.js";
import { field, form } from "../ui/forms.js";
import { pageHead, panel } from "../ui/components.js";
import { rulesetBlurb, rulesetName } from "../ui/words.js";

const LAST_NUMBER = 10 ** 15 - 1;
const GAMES_LISTED = 3;

/** @type {import("../core/router.js").Page} */
export async function practicePage() {
  const [rulesets, games] = await Promise.all([api.activeRulesets(), api.gamesUnderWay()]);
  const underWay = games.filter((game) => !game.ranked && game.moves.length).slice(0, GAMES_LISTED);
  const favourite = rulesets.find(({ id }) => id === load("practice")) ?? rulesets[0];

  const number = {
    name: "number",
    type: "number",
    min: 1,
    max: LAST_NUMBER,
    required: false,
    placeholder: t("deal.random"),
  };
  const warning = h("div", { role: "status" });
  const fields = [
    choiceList(
      "ruleset",
      t("ruleset"),
      rulesets.map(({ id }) => [id, rulesetName(id), rulesetBlurb(id)]),
      favourite.id,
    ),
    field(t("practice.number"), number, t("practice.numberHelp")),
    warning,
  ];
  const dealForm = form(fields, t("practice.deal"), deal);
  dealForm.addEventListener("input", () => {
    const values = new FormData(dealForm);
    const chosen = rulesets.find(({ id }) => id === values.get("ruleset"));
    const isShort = values.get("number") && !chosen?.shuffles_play_well;
    fill(warning, isShort && h("p", "callout", t("game.shortDeal")));
  });
  const content = [
    pageHead(t("nav.practice"), t("practice.about")),
    underWay.length > 0 && panel(t("practice.underWay"), h("ul", "rows", underWay.map(gameRow))),
    panel(t("result.another"), dealForm),
  ];
  return { title: t("nav.practice"), content };
}

/** @param {Record<string, string>} values */
async function deal({ ruleset, number }) {
  save("practice", ruleset);
  const attempt = await api.practise(ruleset, Number(number) || null);
  await go(`/game/${attempt.id}`);
}
