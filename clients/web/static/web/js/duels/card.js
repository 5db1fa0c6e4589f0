/** One duel: who won, the two scores, the tally, and what to do next. */

import { formatMoment } from "../core/dates.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { useFeature } from "../core/resources.js";
import { go } from "../core/router.js";
import { actionRow, feltBanner } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { myDuels, rematch, takeTurn } from "./api.js";
import { duelsPanel } from "./lists.js";
import { dealOf, isChecking, sidesOf, verdict } from "./words.js";

const CHECKING_MS = 1000;
const WAITING_MS = 10_000;

/** @param {Api.DuelTurn} turn @param {{replace?: boolean}} [how] */
export const goToTurn = ({ match, attempt }, how) =>
  go(attempt ? `/game/${attempt.id}` : `/duels/${match.id}`, how);

/** @param {Api.Duel} duel @param {Visit} visit @param {"h1" | "h2"} heading */
export function duelCard(duel, { redrawIn, redrawAt }, heading) {
  const { mine, theirs, rival } = sidesOf(duel);
  redrawIn(isChecking(duel) ? CHECKING_MS : WAITING_MS); // for the rival's game, or their rematch
  redrawAt(duel.sealed_until);
  const { won, lost, drawn } = duel.tally;
  return feltBanner(
    "duel",
    h("div", {}, h("p", {}, `${t("duel")} · ${dealOf(duel)}`), h(heading, {}, verdict(duel))),
    h("div", "duel-sides", sideScore(mine, t("you")), sideScore(theirs, rival)),
    won + lost + drawn > 0 && h("p", {}, t("duel.tally", { won, lost, drawn })),
    notes(duel).map((note) => h("p", "muted small-print", note)),
    actionRow(nextStep(duel), compareLink(duel)),
  );
}

/**
 * The duels that a finished game is in. One has its whole card.
 * @param {Api.Submission} result
 * @param {Visit} visit
 */
export async function duelsOn(result, visit) {
  if (result.event) return null;
  const { results } = await myDuels({ submission: result.id });
  if (!results.length) return null;
  await useFeature("duels");
  return results.length > 1 ? duelsPanel(results) : duelCard(results[0], visit, "h2");
}

/** @param {Api.MatchSide} side @param {string} name */
const sideScore = ({ score, won, forfeit }, name) =>
  h(
    "p",
    won ? "big-score stack won" : "big-score stack",
    h("b", {}, score ?? "–"),
    h("bdi", {}, name),
    forfeit && h("span", "muted small-print", t("duel.forfeit")),
  );

/** @param {Api.Duel} duel */
function notes({ status, in_tally, sealed_until, ends_at }) {
  if (status === "void") return [t("duel.voidWhy")];
  return [
    !in_tally && t("duel.outsideTally"),
    sealed_until && t("duel.sealed", { when: formatMoment(sealed_until) }),
    status === "open" && !sealed_until && t("duel.until", { when: formatMoment(ends_at) }),
  ].filter((note) => typeof note === "string");
}

/** @param {Api.Duel} duel */
function nextStep(duel) {
  const look = { kind: "gold", id: "duel-next" };
  if (duel.my_turn) return button(t("play"), () => takeTurn(duel.id).then(goToTurn), look);
  const canMeetAgain = duel.status !== "open" && sidesOf(duel).theirs.player?.id;
  const label = t(duel.rematch ? "duel.toRematch" : "race.rematch");
  return canMeetAgain ? button(label, () => rematch(duel.id).then(goToTurn), look) : null;
}

/** @param {Api.Duel} duel */
function compareLink({ submission, rival_submission: theirs, sealed_until }) {
  if (!submission || !theirs || sealed_until) return null;
  return linkButton(t("duel.compare"), `/compare/${submission}?with=${theirs}`);
}
