/** Every way to play against others. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { cupsPanel } from "../cups/lists.js";
import { duelsSection } from "../duels/lists.js";
import { eventsPanel, mineFirst } from "../events/lists.js";
import { raceCard } from "../races/race-card.js";
import { linkRow, listPanel, pageHead } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { groupRows } from "./groups.js";

const EVENTS = 6;

/** @type {Page} */
export async function competePage(visit) {
  visit.redrawEachMinute();
  const panels = await Promise.all([
    divisionsSection(),
    duelsSection(),
    cupsPanel(),
    racesSection(visit),
    eventsSection(visit),
    groupsSection(),
  ]);
  const content = [pageHead(t("nav.compete")), h("div", "pair", ...panels)];
  return { title: t("nav.compete"), content, shape: "wide" };
}

async function divisionsSection() {
  /** @type {Api.MyDivision | null} */
  const mine = me() && (await api.get("/me/division"));
  if (!mine || mine.status === "off") return null;
  const title = mine.number ? t("division.number", { number: mine.number }) : t("division.mine");
  return listPanel(t("divisions"), [linkRow("/division", title, t("division.about"))]);
}

/** @param {Visit} visit */
async function racesSection({ keep }) {
  const rulesets = await keep("rulesets", api.activeRulesets);
  return raceCard(rulesets.map(({ id }) => id));
}

/** @param {Visit} visit */
async function eventsSection({ redrawAt }) {
  const coming = mineFirst((await api.events({ current: "true" })).results);
  redrawAt(...coming.flatMap(({ opens_at, closes_at }) => [opens_at, closes_at]));
  return eventsPanel(coming.slice(0, EVENTS));
}

async function groupsSection() {
  const create = linkButton(t("groups.new"), "/groups", { kind: "small" });
  return listPanel(t("nav.groups"), await groupRows(), t("groups.about"), create);
}
