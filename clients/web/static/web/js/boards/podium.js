/** The first three places. Those who share one stand on one step. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { playerName } from "../ui/components.js";

const PLACES = [1, 2, 3];
const NAMES_ON_A_STEP = 4;

/**
 * Null if nobody has a place.
 * @template {Api.Ranked} Row
 * @param {Row[]} rows The top of a board.
 * @param {(row: Row) => Child} figures What a step says.
 * @param {(row: Row) => Child} [tags] Beside a name.
 */
export function podiumOf(rows, figures, tags) {
  const steps = PLACES.flatMap((place) => {
    const sharing = rows.filter(({ rank }) => rank === place);
    if (!sharing.length) return [];
    const names = sharing
      .slice(0, NAMES_ON_A_STEP)
      .map((row) => h("strong", {}, h("bdi", {}, playerName(row.player)), " ", tags?.(row)));
    const others = sharing.length > NAMES_ON_A_STEP && h("span", {}, t("podium.others"));
    const step = h("div", `step medal-${place}`, h("b", {}, place), figures(sharing[0]));
    return [h("li", `stack place-${place}`, names, others, step)];
  });
  return steps.length ? h("ol", { class: "podium", "aria-label": t("podium") }, steps) : null;
}
