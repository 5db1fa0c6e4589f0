/** Trophies, on a profile and in words. */

import { formatDays } from "../core/dates.js";
import { h, icon } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import { rowWords, panel } from "../ui/components.js";
import * as api from "./api.js";

const PLACES = /** @type {const} */ (["trophy.champion", "trophy.second", "trophy.third"]);
const AT_FIRST = 6;

/** @param {Api.Trophy} trophy */
export function trophyWords({ kind, rank, name, tier, first_day, last_day }) {
  return {
    title: t(kind === "season" ? PLACES[rank - 1] : `trophy.${kind}`),
    of: h("bdi", {}, name ?? t("trophy.tier", { n: tier ?? 1 })),
    when: formatDays(first_day, last_day),
  };
}

/** @param {Api.Trophy} trophy */
export const medal = ({ rank }) => h("span", `medal medal-${rank}`, icon("board"));

/** @param {Api.Trophy} trophy */
function trophyRow(trophy) {
  const { title, of, when } = trophyWords(trophy);
  const { cup, period, player } = trophy;
  const href = withQuery("/certificates", { cup, period, player: player.id });
  const words = rowWords([title, " · ", of], when);
  return h("li", {}, h("a", { href, class: "row" }, medal(trophy), words, icon("next")));
}

/** @param {string} player */
export async function trophiesPanel(player) {
  const rows = await api.trophiesOf(player);
  if (!rows.length) return null;
  await useFeature("cups");
  const list = (/** @type {Api.Trophy[]} */ some) => h("ul", "rows trophies", some.map(trophyRow));
  const older = rows.slice(AT_FIRST);
  const more = h("summary", {}, t("trophies.more", { n: older.length }));
  return panel(
    t("trophies"),
    list(rows.slice(0, AT_FIRST)),
    older.length > 0 && h("details", {}, more, list(older)),
  );
}
