/** Deleting an account, which takes its password, or a typed word if it has none. */

import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError, nullOn } from "../core/http.js";
import { t } from "../core/i18n.js";
import { forgetPlayer } from "../core/remembering.js";
import { go } from "../core/router.js";
import { myGames, remove } from "../play/saved.js";
import { openDialog } from "../ui/dialogs.js";
import { field, form } from "../ui/forms.js";
import { knownPassword, signInAgain } from "./passwords.js";

/** @param {boolean} hasPassword */
export function askToDelete(hasPassword) {
  const proof = hasPassword
    ? knownPassword("password", t("account.password"))
    : field(t("data.typeWord", { word: t("data.word") }), { name: "word", autocomplete: "off" });

  const games = myGames(); // their unsent steps would wait for ever
  let wasSent = false;

  /** @param {Record<string, string>} values */
  async function erase({ word, password }) {
    try {
      // These two refusals are answers to a right password.
      if (hasPassword) await signInAgain(password).catch(nullOn("banned", "membership_ended"));
      else requireWord(word);
      wasSent = true;
      await api.deleteAccount();
    } catch (error) {
      if (!(wasSent && (await isGone()))) throw error; // else only the reply was lost
    }
    games.forEach(remove);
    forgetPlayer();
    await go("/");
  }
  const warning = h("p", {}, t("data.deleteWarning"));
  openDialog(`${t("data.delete")}?`, form([warning, proof], t("data.delete"), erase, "danger"));
}

/** @param {string} typed */
function requireWord(typed) {
  if (typed.trim().toLowerCase() !== t("data.word")) throw new ApiError({ code: "wrong_word" });
}

const isGone = () =>
  api.account().then(
    () => false,
    (error) => error.status === 401,
  );
