/** A rematch is an invitation: nobody is in it until they press its button. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { go } from "../core/router.js";
import { button } from "../ui/controls.js";

/** @param {import("../core/shapes.js").LeagueEvent} race */
export function rematchOffer({ id, code, rematch }) {
  async function join() {
    try {
      await go(`/race/${(await api.rematch(id)).id}`);
    } catch (error) {
      if (!["race_started", "event_closed"].includes(codeOf(error) ?? "")) throw error;
      // It began without them, so they watch like any latecomer.
      await go(`/e#${(await api.previewEvent(code)).race?.rematch_code ?? code}`);
    }
  }
  const label = t(rematch ? "race.joinRematch" : "race.rematch");
  return {
    note: h("p", { role: "status" }, rematch && t("race.rematchAsked")),
    button: button(label, join, { kind: "gold" }),
  };
}
