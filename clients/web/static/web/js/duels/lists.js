/** Duels as rows, on Today, Compete and their own page. */

/** @import {Duel} from "../core/shapes.js" */
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { actionRow, linkRow, panel } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { loadDuels, myDuels } from "./api.js";
import { dealOf, sidesOf, verdict } from "./words.js";

const ON_COMPETE = 4;

/** @param {Duel} duel */
export function duelRow(duel) {
  const { mine, theirs, rival } = sidesOf(duel);
  const title = [h("bdi", {}, rival), ` · ${verdict(duel)}`];
  const scores = h("span", "duel-scores", `${mine.score ?? "–"} : ${theirs.score ?? "–"}`);
  return linkRow(`/duels/${duel.id}`, title, dealOf(duel), scores);
}

/** @param {Duel[]} duels */
export async function duelsPanel(duels) {
  await loadDuels();
  return panel(t("duels"), h("ul", "rows", duels.map(duelRow)));
}

export async function duelsSection() {
  const [{ results, next }] = await Promise.all([myDuels({ limit: ON_COMPETE }), loadDuels()]);
  return panel(
    t("duels"),
    results.length ? h("ul", "rows", results.map(duelRow)) : h("p", "muted", t("duels.about")),
    next && actionRow(linkButton(t("duels.all"), "/duels", { kind: "small" })),
  );
}
