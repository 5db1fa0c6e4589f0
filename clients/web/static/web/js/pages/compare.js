/** Two games on one deal: both on one chart, and either on the table. */

import * as api from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { setQuery } from "../core/router.js";
import { comparisonChart } from "../review/chart.js";
import { playableViewer, playFrom } from "../review/play-from-here.js";
import { moveLabel } from "../table/cards.js";
import { comparison, rivals } from "../training/api.js";
import { pageHead, waitingNote } from "../ui/components.js";
import { button, dropdownField, linkButton, segments } from "../ui/controls.js";
import { dealName, parText, rulesetName } from "../ui/words.js";

const SOLVER = "solver";
const REVIEWING_MS = 2000;
const SIDES = /** @type {const} */ (["mine", "theirs"]);

/** @type {Page} */
export async function comparePage({ params: { submission }, query, keep, redrawIn, signal }) {
  const [game, compared, others] = await Promise.all([
    keep("game", () => api.submission(submission)),
    comparison(submission, query.with ?? SOLVER),
    keep("rivals", () => rivals(submission)),
    useFeature("training"),
  ]);
  const { parted_at: parted } = compared;
  const isReady = compared.status === "ready";
  if (!isReady) redrawIn(REVIEWING_MS);

  const table = keep("table", () => pairedViewer(compared, game, signal));
  const viewer = keep("viewer", () => table.element);
  const sides = SIDES.map((side) => sideRow(side, compared[side], parted));
  const notes = h(
    "div",
    "panel stack",
    rivalPicker(compared, others),
    isReady ? keep("chart", () => chartOf(compared, table)) : waitingNote(t("review.pending")),
    h("p", "verdict", parted === null ? t("compare.same") : t("compare.parted", { n: parted + 1 })),
    h("ul", "sides", sides),
    parted !== null && button(t("compare.jump"), () => table.reveal(parted)),
  );
  const facts = [rulesetName(game.ruleset), dealName(game), parText(game)].join(" · ");
  const review = linkButton(t("review"), `/result/${game.id}?review=1`);
  const content = [
    pageHead(t("compare"), facts, review),
    h("section", "study parts comparison", notes, viewer),
  ];
  return { title: t("compare"), content, shape: "wide" };
}

/** @param {Api.Comparison} compared @param {ReturnType<typeof pairedViewer>} table */
function chartOf({ mine, theirs, par, parted_at: parted }, table) {
  if (!mine.best_high || !theirs.best_high) return h("p", "muted", t("review.failed"));
  const ends = [mine, theirs].map((each) => `${nameOf(each)}: ${each.best_high?.at(-1)}`);
  const label = `${t("review.chart")}. ${t("par")} ${par}. ${ends.join("; ")}`;
  const chart = comparisonChart(
    [mine.best_high, theirs.best_high],
    { par, parted, label },
    table.seek,
  );
  table.watch(chart.point);
  return h("figure", {}, h("figcaption", "muted", t("review.chart")), chart.element);
}

/** @param {Pick<Api.ComparedGame, "player">} game */
const nameOf = ({ player }) =>
  !player ? t("compare.solver") : player.id === me()?.id ? t("you") : player.name;

/** @param {Api.Comparison} compared @param {Api.Rivals} others */
function rivalPicker({ mine, theirs }, { winner, friends }) {
  const chosen = `${theirs.submission ?? SOLVER}`;
  // The one in the address may be neither the winner nor a friend.
  const offered = [winner, ...friends, theirs].filter((each) => each !== null);
  const labels = new Map([[SOLVER, t("compare.solver")]]);
  for (const rival of offered) {
    const { submission, score } = rival;
    if (!submission || submission === mine.submission || labels.has(`${submission}`)) continue;
    const name = rival === winner ? t("compare.winner", { name: nameOf(rival) }) : nameOf(rival);
    labels.set(`${submission}`, `${name} · ${score}`);
  }
  return dropdownField({
    id: "rival",
    label: t("compare.with"),
    options: [...labels],
    chosen,
    onPick: (rival) => setQuery({ with: rival }),
  });
}

/**
 * The chart's key, with the move that each made at the parting.
 * @param {(typeof SIDES)[number]} side
 * @param {Api.ComparedGame} game
 * @param {number | null} parted
 */
function sideRow(side, game, parted) {
  const move = parted === null ? null : game.moves[parted];
  return h(
    "li",
    `beside ${side}`,
    h("bdi", "name", nameOf(game)),
    parted !== null && (move ? moveLabel(move) : h("span", "muted", t("compare.stopped"))),
    h("span", "muted", `${t("score")} ${game.score}`),
  );
}

/**
 * One table, which switches between the games and keeps its step.
 * @param {Api.Comparison} compared
 * @param {Api.Submission} mine
 * @param {AbortSignal} signal
 */
function pairedViewer(compared, mine, signal) {
  const holder = h("div");
  let step = compared.parted_at ?? 0;
  /** @type {ReturnType<typeof playableViewer>} */
  let viewer;
  /** @type {((step: number) => void) | undefined} */
  let onStep;

  /** @param {Api.ComparedGame} game */
  function show(game) {
    const wanted = step;
    const line = game.submission
      ? { submission: game.submission }
      : { submission: mine.id, solver: true };
    viewer = playableViewer(game, {
      play: (ply) => playFrom(line, ply, signal, mine),
      isOver: game.score <= compared.par,
      onStep: (shown) => {
        step = shown;
        onStep?.(step);
      },
    });
    viewer.seek(wanted);
    fill(holder, viewer.element);
  }

  show(compared.mine);
  const switcher = segments({
    id: "side",
    label: t("compare.shown"),
    options: SIDES.map((side) => [side, nameOf(compared[side])]),
    chosen: "mine",
    onPick: (side) => show(side === "mine" ? compared.mine : compared.theirs),
  });
  return {
    element: h("div", "stack", switcher, holder),
    /** @param {(step: number) => void} listener */
    watch(listener) {
      onStep = listener;
      listener(step);
    },
    seek: (/** @type {number} */ to) => viewer.seek(to),
    reveal: (/** @type {number} */ to) => viewer.reveal(to),
  };
}
