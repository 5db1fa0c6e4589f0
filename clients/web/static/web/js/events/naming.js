/** Asking a newcomer for a name, and no more, so that the others know who is who. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { league } from "../core/league.js";
import { redraw } from "../core/router.js";
import { panel } from "../ui/components.js";
import { field, FieldErrors, form, NAME_FIELD } from "../ui/forms.js";
import { errorText } from "../ui/words.js";

const GIVEN_BY_THE_LEAGUE = /^(Guest|Гость)-[0-9A-Z]{8}$/;

export function hasName() {
  const player = me();
  return player !== null && !GIVEN_BY_THE_LEAGUE.test(player.name);
}

/** With its own sign-up closed, a league lets no guest choose one. */
export const needsName = () => !hasName() && !(me() && league.joining === "closed");

/** A field for those who have no name yet. Its form's action calls `save` first. */
export function nameQuestion() {
  if (!needsName()) return { element: null, save: async () => {} };
  const attributes = { ...NAME_FIELD, name: "player", autocomplete: "nickname" };
  const element = field(t("naming.label"), attributes, t("naming.help"));
  const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));

  async function save() {
    const name = input.value.trim();
    try {
      if (name !== me()?.name) await api.nameGuest(name);
    } catch (error) {
      const code = codeOf(error) ?? "";
      if (code === "name_taken") {
        input.value = variantOf(name);
        throw new FieldErrors({ player: t("naming.taken", { name, variant: input.value }) });
      }
      if (!["invalid_name", "name_reserved", "invalid_request"].includes(code)) throw error;
      const message = code === "name_reserved" ? errorText(error) : t("error.invalid_name");
      throw new FieldErrors({ player: message });
    }
  }
  return { element, save };
}

/** @param {string} name With a number at random, since the low ones go first. */
function variantOf(name) {
  const stem = [...name.replace(/ \d\d$/, "")].slice(0, NAME_FIELD.maxlength - 3).join("");
  return `${stem} ${10 + Math.floor(Math.random() * 90)}`;
}

/** @param {string} action The button's label. @param {() => Promise<unknown>} then */
export function nameForm(action, then) {
  const { element, save } = nameQuestion();
  const who = element ?? h("p", {}, t("join.as", { name: me()?.name ?? "" }));
  return form([who], action, () => save().then(then));
}

/** Beside a result, so that no board or podium shows a name that the league made up. */
export const namePanel = () =>
  needsName() && panel(t("result.name"), nameForm(t("result.saveName"), redraw));
