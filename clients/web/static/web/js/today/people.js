/** How the people I know did today or, until one of them has played, the league's best. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { gradeOfDistance } from "../ui/components.js";
import { rulesetName } from "../ui/words.js";

const SCORES = 3;

/** @param {Api.Today} today */
export function peoplePanel(today) {
  const { date, friends, leaders } = today;
  const people = [...friends, ...leaders].map((each) => person(each, today));
  const title = h("h2", {}, t(friends.length ? "today.friends" : "today.leaders"));
  const all = h("a", { href: `/standings?period=${date}` }, t("today.everyone"));
  return (
    people.length > 0 &&
    h("section", "panel people", h("div", "spread", title, all), h("ul", {}, people))
  );
}

/** @param {Api.PersonToday} someone @param {Api.Today} today */
function person({ player, points, scores }, { challenges }) {
  const played = challenges.filter(({ id }) => id in scores);
  const chips = played.slice(0, SCORES).map(({ id, ruleset, par }) => {
    const grade = gradeOfDistance(Math.max(0, scores[id] - (par ?? 0)));
    const deal = h("span", "unseen", `${rulesetName(ruleset)}: `);
    return h("span", { class: `chip ${grade}`, title: rulesetName(ruleset) }, deal, scores[id]);
  });
  const link = h(
    "a",
    { href: `/players/${player.id}` },
    h("bdi", "name", player.id === me()?.id ? t("you") : player.name),
    h("span", "scores", chips),
    h("small", "muted", t("today.points", { n: points })),
  );
  return h("li", {}, link);
}
