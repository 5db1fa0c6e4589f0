/** Everybody's best score in one round, lowest first, each over a bar that fills towards par. */

import { h, icon, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { botTag } from "../events/entrants.js";
import { wayToPar } from "../play/scoreboard.js";
import { playerName } from "../ui/components.js";
import { announce } from "../ui/notices.js";

const MOST_RIVALS = 7;
/** Beyond these leaders, a finished game gives up its place to one under way. */
const FINISHED_RIVALS = 3;

/**
 * No score before they begin.
 * @typedef {Api.Competitor & {score?: number, finished?: boolean}} Rival
 */

export class RivalList {
  element = h("ol", { class: "rivals stack", "aria-label": t("race.scores") });
  /** @type {Api.GameProgress[] | null} */
  #games = null;
  /** @type {Rival | null} */
  #mine = null;
  #entrants;
  #round;
  #par;
  #opening;

  /**
   * @param {Api.Competitor[]} entrants
   * @param {number | null} round
   * @param {number | null} par
   * @param {number} [opening] The untouched deal's score. Not needed before anybody has one.
   */
  constructor(entrants, round, par, opening = 0) {
    this.#entrants = entrants;
    this.#round = round;
    this.#par = par;
    this.#opening = opening;
    this.#draw();
  }

  /** @param {Api.GameProgress[]} progress */
  show(progress) {
    const games = progress
      .filter(({ round }) => round === this.#round)
      .map((game) => ({ ...game, score: game.best_score }));
    for (const { player, score, finished } of games) {
      const before = this.#games?.find((game) => game.player.id === player.id);
      if (finished && before && !before.finished && player.id !== me()?.id)
        announce(t("race.sayFinished", { name: playerName(player), score }));
    }
    this.#games = games;
    this.#draw();
  }

  /** @param {Api.Competitor} competitor @param {number} score */
  showMine(competitor, score) {
    this.#mine = { ...competitor, score };
    this.#draw();
  }

  #draw() {
    // In the server's order, which puts first whoever got to a score first.
    /** @type {Map<number | null, Rival>} */
    const everyone = new Map(this.#games?.map((game) => [game.player.id, game]));
    for (const entrant of this.#entrants)
      if (!everyone.has(entrant.player.id)) everyone.set(entrant.player.id, entrant);
    if (this.#mine) everyone.set(this.#mine.player.id, this.#mine);
    const rivals = [...everyone.values()].filter((rival) => !isMe(rival));
    const spare = rivals.filter(({ finished }) => finished).slice(FINISHED_RIVALS);
    const byClaim = [...rivals.filter((rival) => !spare.includes(rival)), ...spare];
    for (const { player } of byClaim.slice(MOST_RIVALS)) everyone.delete(player.id);

    const rows = [...everyone.values()]
      .sort((one, other) => (one.score ?? Infinity) - (other.score ?? Infinity) || 0)
      .map((rival) => this.#row(rival));
    update(this.element, rows);
  }

  /** @param {Rival} rival Its id keeps a row with its player, so that the bar glides. */
  #row(rival) {
    const { player, score, finished } = rival;
    const share = score === undefined ? 0 : wayToPar(score, this.#par, this.#opening);
    return h(
      "li",
      { id: `rival-${player.id}`, class: isMe(rival) ? "mine" : null, style: { "--share": share } },
      h("bdi", "who name", playerName(player)),
      isMe(rival) ? h("span", "tag", t("you")) : botTag(rival),
      h(
        "b",
        "beside",
        finished && [icon("check"), h("span", "unseen", t("race.finished"))],
        score ?? "–",
      ),
    );
  }
}

/** @param {Api.Competitor} competitor */
const isMe = ({ player }) => player.id === me()?.id;
