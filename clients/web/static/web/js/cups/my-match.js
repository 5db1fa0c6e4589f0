/** My match in a cup, on Today and above its bracket. */

import { formatDay } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mineFirst } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { linkRow, playerName } from "../ui/components.js";
import { roundName } from "./words.js";

/** @param {Api.Cup["rounds"][0][0]} match An open one of mine. @param {string} today */
export function myMatchWords({ sides, day }, today) {
  const [mine, rival] = mineFirst(sides);
  const title = rival.player
    ? [t("cup.against"), " ", h("bdi", {}, playerName(rival.player))]
    : t("cup.myBye");
  if (day > today) return { title, state: formatDay(day, "full") };
  if (day < today) return { title, state: t("cup.waits") };
  if (!rival.player) return { title, state: t("cup.goOn") };
  if (rival.forfeit) return { title, state: t("cup.rivalForfeits") };
  const points = { mine: mine.points ?? 0, theirs: rival.points ?? 0 };
  return { title, state: t(rival.played ? "match.soFar" : "match.toPlay", points) };
}

/** @param {Api.Today} today */
export async function cupMatchesPanel({ cups, date }) {
  await useFeature("cups");
  const rows = cups.map(({ cup, name, round, rounds_left, match }) => {
    const { title, state } = myMatchWords(match, date);
    const where = [h("bdi", {}, name), ` · ${roundName(round, rounds_left)} · ${state}`];
    return linkRow(`/cups/${cup}`, title, where);
  });
  return h("section", { class: "panel my-cups", "aria-label": t("cups") }, h("ul", "rows", rows));
}
