/** Every way to play against others. */

/** @import {Child} from "../core/dom.js" */
/** @import {Visit} from "../core/visit.js" */
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { divisionsSection } from "../divisions/panel.js";
import { cupsPanel } from "../cups/lists.js";
import { duelsSection } from "../duels/lists.js";
import { eventsPanel, mineFirst } from "../events/lists.js";
import { raceCard } from "../races/race-card.js";
import { actionRow, linkRow, pageHead, panel } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";

const EVENTS = 6;

/** @type {((visit: Visit) => Promise<Child>)[]} Each gives a panel, or nothing. */
const SECTIONS = [
  divisionsSection,
  duelsSection,
  () => cupsPanel(),
  racesSection,
  eventsSection,
  groupsSection,
];

/** @type {import("../core/router.js").Page} */
export async function competePage(visit) {
  visit.redrawEachMinute();
  const panels = await Promise.all(SECTIONS.map((section) => section(visit)));
  const content = [pageHead(t("nav.compete")), h("div", "pair", ...panels)];
  return { title: t("nav.compete"), content, shape: "wide" };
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
  const rows = (await api.groups()).map(({ id, name, size }) =>
    linkRow(`/groups/${id}`, h("bdi", {}, name), t("members", { n: size })),
  );
  return panel(
    t("nav.groups"),
    rows.length ? h("ul", "rows", rows) : h("p", "muted", t("groups.about")),
    actionRow(linkButton(t("groups.new"), "/groups", { kind: "small" })),
  );
}
