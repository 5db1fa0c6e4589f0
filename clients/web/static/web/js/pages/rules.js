import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { apiUrl } from "../core/http.js";
import { listOf, t } from "../core/i18n.js";
import { contactLink } from "../league/look.js";
import { adviceOn, keyList, rulesOf } from "../play/help.js";
import { linkButton } from "../ui/controls.js";
import { actionRow, panel, titledView } from "../ui/components.js";
import { hasTutorial, rulesetBlurb, rulesetName } from "../ui/words.js";

/** @type {Page} */
export async function rulesPage() {
  const rulesets = await api.activeRulesets();
  const games = [...new Set(rulesets.map(({ game }) => game))].map((game) => {
    const variants = rulesets
      .filter((each) => each.game === game && each.id !== game)
      .map(({ id }) => [h("dt", {}, rulesetName(id)), h("dd", "muted", rulesetBlurb(id))]);
    const look = { kind: "primary", symbol: "play" };
    return panel(
      rulesetName(game),
      rulesOf(game),
      hasTutorial(game) && actionRow(linkButton(t("tutorial.start"), `/tutorial/${game}`, look)),
      h("h3", {}, t("advice")),
      adviceOn(game),
      variants.length > 0 && [h("h3", {}, t("variants")), h("dl", "terms", variants)],
    );
  });
  const league = listOf("about.long").map((text) => h("p", {}, text));
  return titledView(t("rules"), t("about.short"), [
    games,
    panel(
      t("about"),
      league,
      h("p", {}, t("standings.formula")),
      h("a", { href: apiUrl("/docs") }, t("about.api")),
      contactLink(),
    ),
    panel(t("controls"), h("p", {}, t("controls.about")), keyList()),
  ]);
}
