/** A rematch is an invitation: nobody is in it until they press its button. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { nullOn } from "../core/http.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";

/** @param {Api.LeagueEvent} race */
export function rematchOffer({ id, code, rematch }) {
  async function join() {
    const next = await api.rematch(id).catch(nullOn("race_started", "event_closed"));
    if (next) return go(`/race/${next.id}`);
    // It began without them, so they watch like any latecomer.
    return go(`/e#${(await api.previewEvent(code)).race?.rematch_code ?? code}`);
  }
  const label = t(rematch ? "race.joinRematch" : "race.rematch");
  return {
    note: h("p", { role: "status" }, rematch && t("race.rematchAsked")),
    button: button(label, join, { kind: "gold" }),
  };
}
