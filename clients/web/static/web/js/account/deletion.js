/** Deleting an account, which takes its password, or from a guest a typed word. */

/** @import {Player} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError, codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { myGames, remove } from "../play/saved.js";
import { openDialog } from "../ui/dialogs.js";
import { field, form } from "../ui/forms.js";
import { knownPassword } from "./passwords.js";

/** @param {Player} player @param {() => Promise<void>} onDeleted */
export function askToDelete({ guest }, onDeleted) {
  const proof = guest
    ? field(t("data.typeWord", { word: t("data.word") }), { name: "word", autocomplete: "off" })
    : knownPassword("password", t("account.password"));

  const games = myGames(); // their unsent steps would wait for ever
  let wasSent = false;

  /** @param {Record<string, string>} values */
  async function erase({ word, password }) {
    try {
      if (guest) requireWord(word);
      else await requirePassword(password);
      wasSent = true;
      await api.deleteAccount();
    } catch (error) {
      if (!(wasSent && (await isGone()))) throw error; // else only the reply was lost
    }
    games.forEach(remove);
    await onDeleted();
  }
  const warning = h("p", {}, t("data.deleteWarning"));
  openDialog(`${t("data.delete")}?`, form([warning, proof], t("data.delete"), erase, "danger"));
  proof.querySelector("input")?.focus();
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

/** @param {string} password */
async function requirePassword(password) {
  const { name } = await api.account(); // it may have changed since the page was drawn
  try {
    await api.checkPassword(name, password);
  } catch (error) {
    if (codeOf(error) === "wrong_credentials") throw new ApiError({ code: "wrong_password" });
    // These are answers to a right password.
    if (codeOf(error) !== "banned" && codeOf(error) !== "membership_ended") throw error;
  }
}
