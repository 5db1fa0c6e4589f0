/** Runs the outbox behind every page, and says what became of games that are not on screen. */

/** @import {SavedGame} from "./saved.js" */
import { currentPath } from "../core/base.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onIdentityChange } from "../core/identity.js";
import { redraw } from "../core/router.js";
import { afterFrame } from "../table/after-frame.js";
import { button, linkButton } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { rulesetName } from "../ui/words.js";
import * as outbox from "./outbox.js";
import * as saved from "./saved.js";

const banner = h("div", { id: "game-news", role: "alert" });
let shown = "";

export function startOutbox() {
  saved.forgetOthersGames();
  onIdentityChange(() => {
    saved.forgetOthersGames();
    drawNews();
    outbox.sendAll();
  });
  saved.onChange(() => afterFrame(drawNews));
  drawNews();
  outbox.start(({ score }) => {
    toast(t("unsent.finished", { score }));
    if (currentPath() === "/") redraw(); // it still offers to continue that game
  });
}

/** @param {SavedGame} game */
export const noticeText = ({ notice, attempt, result }) =>
  t(`notice.${notice ?? "refused"}`, {
    game: rulesetName(attempt.ruleset),
    score: result?.score ?? attempt.score,
  });

/** Each item stays until the player has dealt with it. */
export function drawNews() {
  const games = saved.myGames().filter(({ notice, refusal }) => notice || refusal);
  const news = games.map((game) => game.key + noticeText(game)).join();
  if (news === shown) return;
  shown = news;
  fill(banner, games.map(newsItem));
  if (news) document.getElementById("page")?.before(banner);
  else banner.remove();
}

/** @param {SavedGame} game */
function newsItem(game) {
  const dismiss = () => saved.put({ ...(saved.find(game.key) ?? game), notice: null });
  const action = game.notice
    ? button(t("close"), dismiss, { kind: "small" })
    : linkButton(t("refused.decide"), `/game/${game.key}`, { kind: "small primary" });
  return h("p", {}, noticeText(game), action);
}
