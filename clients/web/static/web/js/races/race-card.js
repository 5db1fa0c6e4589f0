/** The way into a race from Compete. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { load, save } from "../core/storage.js";
import { panel } from "../ui/components.js";
import { button, dropdown } from "../ui/controls.js";
import { rulesetName } from "../ui/words.js";

/** @param {string[]} rulesets Their ids. The one last raced is chosen. */
export function raceCard(rulesets) {
  let ruleset = rulesets.find((id) => id === load("raceRuleset")) ?? rulesets[0];
  const picker = dropdown({
    id: "race-ruleset",
    label: t("race.game"),
    options: rulesets.map((id) => [id, rulesetName(id)]),
    chosen: ruleset,
    onPick: (id) => save("raceRuleset", (ruleset = id)),
  });
  const withFriend = async () => go(`/race/${(await api.createRace({ ruleset })).id}`);
  const withAnyone = () => go(withQuery("/races/quick", { ruleset }));
  return panel(
    t("race.card"),
    h("p", "muted", t("race.about")),
    h(
      "div",
      "actions race-choices",
      picker,
      button(t("race.friend"), withFriend, { kind: "primary" }),
      button(t("race.quick"), withAnyone),
    ),
  );
}
