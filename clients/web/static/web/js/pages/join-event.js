/** Where the code or the QR code of an event or a race leads. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { go } from "../core/router.js";
import { codeForm, findByCode, signInOffer } from "../events/code-form.js";
import { nameForm } from "../events/naming.js";
import { eventAddress, formatMinutes, isOver, statusText } from "../events/words.js";
import { RivalList } from "../races/rival-list.js";
import { codeInAddress } from "../ui/codes.js";
import { linkButton } from "../ui/controls.js";
import { feltBanner, panel, plainPanel, titledView, waitingNote } from "../ui/components.js";

const RACE_REDRAW_MS = 2000;
const LOCKED_REDRAW_MS = 5000;

/** @type {Page} */
export async function joinEventPage({ keep, redrawIn }) {
  const code = codeInAddress();
  const preview = code ? await findByCode(code) : null;
  if (!preview) {
    const wrong = code && h("p", "refusal", t("code.wrong"));
    return titledView(t("code.title"), null, [
      plainPanel(wrong, codeForm(code)),
      code && signInOffer(),
    ]);
  }

  const obstacle = obstacleTo(preview);
  const known = preview.id && (me() || obstacle) ? await api.event(preview.id) : null;
  if (known && (known.me || obstacle)) return { redirect: eventAddress(known) };

  const { race, status } = preview;
  // No topic is open to an outsider.
  if (preview.kind === "race" && status !== "cancelled") redrawIn(RACE_REDRAW_MS);
  else if (obstacle && !isOver(preview)) redrawIn(LOCKED_REDRAW_MS);
  if (race) {
    const rulesets = await keep("rulesets", api.rulesets);
    const opening = rulesets.find(({ id }) => id === race.ruleset)?.opening_score;
    const rivals = new RivalList([], 1, race.par, opening);
    rivals.show(race.progress);
    const scores = panel(
      t("race.scores"),
      rivals.element,
      wayToRematch(preview, race.rematch_code),
    );
    return { title: preview.name, content: [summary(preview), scores], stage: "watching" };
  }

  const join = async () => go(eventAddress(await api.joinEvent(code)), { replace: true });
  const wayIn = obstacle ? h("p", "callout", obstacle) : nameForm(t("event.join"), join);
  const content = [summary(preview), h("section", "panel stack join", wayIn), signInOffer()];
  return { title: preview.name, content };
}

/** @param {Api.EventPreview} preview @param {string | null} code The rematch's. */
function wayToRematch({ status }, code) {
  const offer = code
    ? [
        h("p", {}, t("race.rematchAsked")),
        h("div", "actions", linkButton(t("race.joinRematch"), `/e#${code}`, { kind: "primary" })),
      ]
    : waitingNote(t(status === "open" ? "race.watching" : "race.noRematchYet"));
  return h("div", { class: "stack", role: "status" }, offer);
}

/** @param {Api.EventPreview} preview Said first, so that nobody gives a name for nothing. */
function obstacleTo({ status, locked, kind }) {
  if (status === "closed" || status === "cancelled") return t(`error.event_${status}`);
  if (kind === "race" && status === "open") return t("error.race_started");
  return locked && t("error.event_locked");
}

/** @param {Api.EventPreview} preview */
function summary(preview) {
  const { name, kind, host, minutes, entrants } = preview;
  const facts = [statusText(preview), formatMinutes(minutes), t("players", { n: entrants })];
  const hostedBy = host && [t("event.hostedBy", { name: host.name }), h("br")];
  return feltBanner(
    "event-banner",
    h("p", "muted", t(kind === "race" ? "event.invitedToRace" : "event.invited")),
    h("h1", {}, h("bdi", {}, name)),
    h("p", {}, t("event.explained")),
    h("p", "muted small-print", hostedBy, facts.join(" · ")),
  );
}
