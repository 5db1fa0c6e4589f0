/** A race that is over: the podium, the change of rating, a rematch, and the games side by side. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { withQuery } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useFeature } from "../core/resources.js";
import { eventTable, podium } from "../events/board.js";
import { botTag } from "../events/entrants.js";
import { namePanel } from "../events/naming.js";
import { ordinal } from "../events/words.js";
import { confetti } from "../review/confetti.js";
import { playableViewer, playFrom } from "../review/play-from-here.js";
import { feltBanner, panel, playerName } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { ratingChange } from "./rating.js";
import { rematchOffer } from "./rematch.js";

/** @type {import("../pages/race.js").Stage} */
export async function resultsStage(race, visit) {
  const [board] = await Promise.all([api.eventBoard(race.id), useFeature("training")]);
  const { results, me: mine } = board;
  const hasWon = mine?.rank === 1 && mine.moved && results.length > 1;
  const place =
    mine?.moved && t("event.youCame", { place: ordinal(mine.rank), count: board.count });
  const rating = race.me?.rating;
  const [{ ruleset, challenge }] = race.rounds;
  const rematch = race.me && rematchOffer(race);
  const actions = [
    rematch?.button,
    !race.host && linkButton(t("race.another"), withQuery("/races/quick", { ruleset })),
    linkButton(t("solution"), `/solution/${challenge}`),
  ];
  const banner = feltBanner(
    "race-banner",
    hasWon && visit.keep("confetti", confetti),
    h("h2", {}, hasWon ? t("race.won") : place || t("race.over")),
    podium(results, race),
    rating &&
      h("p", {}, t("race.newRating", { rating: `${rating.after}` }), " ", ratingChange(rating)),
    rematch?.note,
    h("div", "actions", actions),
  );
  const hasHouse = results.some(({ house }) => house);
  const table = panel(
    t("race.results"),
    eventTable(race, board),
    hasHouse && h("p", "muted", t("race.houseNote")),
  );
  const played = results.filter(({ submissions }) => submissions[0]);
  const games = await Promise.all(played.map((row) => gamePanel(row, visit)));
  return [
    h("div", "pair", banner, h("div", "parts", race.me && namePanel(), table)),
    games.length > 0 && h("h2", {}, t("race.games")),
    h("div", "race-games", games),
  ];
}

/** @param {Api.EventRow} row @param {Visit} visit */
async function gamePanel(row, { keep, signal }) {
  const { player, house, scores, submissions } = row;
  const id = Number(submissions[0]);
  const replay = await keep(`replay ${id}`, () => api.replay(id));
  const viewer = keep(`viewer ${id}`, () => {
    const { element, seek } = playableViewer(replay, {
      play: (ply) => playFrom({ submission: id }, ply, signal),
      isOver: row.over_par === 0,
    });
    seek(replay.moves.length); // all games begin alike
    return element;
  });
  const review = player.id === me()?.id ? `/result/${id}?review=1` : `/replay/${id}`;
  const score = h("span", "muted", `${t("score")} ${scores[0]}`);
  const title = h("h3", "cluster", h("bdi", {}, playerName(player)), botTag(row), score);
  const link = !house && linkButton(t("review"), review, { kind: "small" });
  return h("section", "panel stack", h("div", "spread", title, link), viewer);
}
