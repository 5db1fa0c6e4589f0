/** Who has joined. The host can remove any of them, and undo that. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { redraw } from "../core/router.js";
import { button } from "../ui/controls.js";
import { emptyNote, playerName } from "../ui/components.js";
import { botLabel, isHost, isOver } from "./words.js";

/** @param {Api.Competitor} competitor */
export function botTag(competitor) {
  const label = botLabel(competitor);
  return label && h("span", "bot-tag", label);
}

/**
 * @param {Api.LeagueEvent} event
 * @param {Api.Entrant[]} entrants As the API gives them, latest first.
 * @param {boolean} [canRemove]
 */
export function entrantList(event, entrants, canRemove = isHost(event) && !isOver(event)) {
  if (!entrants.length) return emptyNote(t("entrants.none"));
  const items = entrants.map((entrant) => {
    const { player, removed, left } = entrant;
    const isMe = player.id === me()?.id;
    return h(
      "li",
      { class: removed ? "removed" : isMe ? "mine" : null },
      h("bdi", "name", playerName(player)),
      botTag(entrant),
      (removed || left) && h("small", "muted", t(removed ? "entrants.removed" : "entrants.left")),
      canRemove && (removed || !isMe) && removalButton(event.id, entrant),
    );
  });
  const n = event.entrants - entrants.filter(({ removed }) => !removed).length;
  const others = n > 0 && h("li", "muted", t("entrants.more", { n }));
  // The latest come last, so that an arrival moves nobody's button under the host's finger.
  return h("ul", canRemove ? "entrants managed" : "entrants", items.reverse(), others);
}

/** @param {string} eventId @param {Api.Entrant} entrant */
function removalButton(eventId, { player, removed }) {
  if (player.id === null) return null;
  const act = removed ? api.restoreEntrant : api.removeEntrant;
  const label = t(removed ? "entrants.restore" : "group.remove");
  const element = button(label, () => act(eventId, player.id).then(redraw), {
    kind: "small",
    id: `entrant-${player.id}`,
  });
  element.ariaLabel = `${label}: ${player.name}`;
  return element;
}
