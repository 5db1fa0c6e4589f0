/** Duels as rows, on Today, Compete and their own page. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import { linkRow, listPanel } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { myDuels } from "./api.js";
import { dealOf, sidesOf, verdict } from "./words.js";

const ON_COMPETE = 4;

/** @param {Api.Duel} duel */
export function duelRow(duel) {
  const { mine, theirs, rival } = sidesOf(duel);
  const title = [h("bdi", {}, rival), ` · ${verdict(duel)}`];
  const scores = h("span", "duel-scores", `${mine.score ?? "–"} : ${theirs.score ?? "–"}`);
  return linkRow(`/duels/${duel.id}`, title, dealOf(duel), scores);
}

/** @param {Api.Duel[]} duels */
export async function duelsPanel(duels) {
  await useFeature("duels");
  return listPanel(t("duels"), duels.map(duelRow));
}

export async function duelsSection() {
  const [{ results, next }] = await Promise.all([
    myDuels({ limit: ON_COMPETE }),
    useFeature("duels"),
  ]);
  const all = next && linkButton(t("duels.all"), "/duels", { kind: "small" });
  return listPanel(t("duels"), results.map(duelRow), t("duels.about"), all);
}
