/** Deleting an account, which takes its password, or from a guest a typed word. */

/** @import {Player} from "../core/shapes.js" */
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError, codeOf } from "../core/http.js";
import { t } from "../core/i18n.js";
import { openDialog } from "../ui/dialogs.js";
import { field, form } from "../ui/forms.js";
import { knownPassword } from "./credentials.js";

/** @param {Player} player @param {() => Promise<void>} onDeleted */
export function askToDelete({ name, guest }, onDeleted) {
  const proof = guest
    ? field(t("data.typeWord", { word: t("data.word") }), { name: "word", autocomplete: "off" })
    : knownPassword("password", t("account.password"));

  /** @param {Record<string, string>} values */
  async function erase({ word, password }) {
    if (guest) requireWord(word);
    else await requirePassword(name, password);
    await api.deleteAccount();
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

/** @param {string} name @param {string} password */
async function requirePassword(name, password) {
  try {
    await api.checkPassword(name, password);
  } catch (error) {
    if (codeOf(error) === "wrong_credentials") throw new ApiError({ code: "wrong_password" });
    if (codeOf(error) !== "banned") throw error; // `banned` is the answer to a right password
  }
}
