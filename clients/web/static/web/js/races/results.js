/** A race that is over: the podium, the change of rating, a rematch, and the games side by side. */

/** @import {EventRow, LeagueEvent, Progress} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { followEvent } from "../core/live.js";
import { go, redraw } from "../core/router.js";
import { retry } from "../core/waiting.js";
import { eventTable } from "../events/board.js";
import { botTag } from "../events/entrants.js";
import { podium } from "../events/podium.js";
import { ordinal } from "../events/words.js";
import { confetti } from "../review/confetti.js";
import { playableViewer, playFrom } from "../review/play-from-here.js";
import { loadTraining } from "../training/resources.js";
import { panel, playerName, waitingNote } from "../ui/components.js";
import { button, linkButton } from "../ui/controls.js";
import { showError } from "../ui/notices.js";
import { ratingChange } from "./ratings-section.js";

/** @type {import("../pages/race.js").StageBuilder} */
export async function resultsStage(race, signal) {
  const [board] = await Promise.all([api.eventBoard(race.id), loadTraining()]);
  const { results, me: mine } = board;
  const hasWon = mine?.rank === 1 && mine.moved && results.length > 1;
  const place = mine && t("event.youCame", { place: ordinal(mine.rank), count: board.count });
  const rating = race.me?.rating;
  if (race.rematch && race.me && !race.me.left) joinAtCountdown(race.rematch, signal);
  const banner = h(
    "section",
    "banner felt race-banner",
    hasWon && confetti(),
    h("h2", {}, hasWon ? t("race.won") : (place ?? t("race.over"))),
    podium(results, race),
    rating &&
      h("p", {}, t("race.newRating", { rating: `${rating.after}` }), " ", ratingChange(rating)),
    race.rematch && h("p", {}, t("race.rematchAsked")),
    h("div", "actions", nextSteps(race)),
  );
  const hasHouse = results.some(({ house }) => house);
  const table = panel(
    t("race.results"),
    eventTable(race, board),
    hasHouse && h("p", "muted", t("race.houseNote")),
  );
  const games = results.filter(({ submissions }) => submissions[0]);
  const content = [
    h("div", "pair", banner, table),
    games.length > 0 && h("h2", {}, t("race.games")),
    h(
      "div",
      "race-games",
      games.map((row) => gamePanel(row, signal)),
    ),
  ];
  /** @param {LeagueEvent} latest Staff may have voided a result, or restored one. */
  const update = (latest) => latest.entrants !== race.entrants && redraw();
  return { content, isWide: true, update };
}

/**
 * A player who gets here after a rematch was called may see their result until it starts.
 * @param {string} id
 * @param {AbortSignal} signal
 */
function joinAtCountdown(id, signal) {
  /** @param {Progress} state */
  const receive = ({ status, opens_at, progress }) => {
    const hasBegun = progress.some(({ player }) => player.id === me()?.id);
    if (opens_at && (status === "waiting" || status === "open") && !hasBegun) go(`/race/${id}`);
  };
  followEvent(id, receive, signal);
}

/** @param {LeagueEvent} race */
function nextSteps({ id, me: entry, host, rounds: [{ ruleset, challenge }] }) {
  const here = location.pathname;
  async function rematch() {
    const again = await api.rematch(id);
    // The news of it may have taken this page there already.
    if (location.pathname === here) await go(`/race/${again.id}`);
  }
  return [
    entry && button(t("race.rematch"), rematch, { kind: "gold" }),
    !host && linkButton(t("race.another"), withQuery("/races/quick", { ruleset })),
    linkButton(t("solution"), `/solution/${challenge}`),
  ];
}

/** @param {EventRow} row @param {AbortSignal} signal */
function gamePanel(row, signal) {
  const { player, house, scores, submissions } = row;
  const id = `${submissions[0]}`;
  const viewer = h("div", {}, waitingNote(t("race.loadingGame")));
  retry(() => api.replay(id), signal)
    .then((replay) => {
      const { element, seek } = playableViewer(replay, {
        play: (ply) => playFrom({ submission: Number(id) }, ply, signal),
        isOver: row.over_par === 0,
      });
      seek(replay.moves.length); // all games begin alike
      fill(viewer, element);
    })
    .catch(showError);
  const review = player.id === me()?.id ? `/result/${id}?review=1` : `/replay/${id}`;
  const score = h("span", "muted", `${t("score")} ${scores[0]}`);
  const title = h("h3", {}, h("bdi", {}, playerName(player)), botTag(row), score);
  const link = !house && linkButton(t("review"), review, { kind: "small" });
  return h("section", "panel stack", h("div", "spread", title, link), viewer);
}
