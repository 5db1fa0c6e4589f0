/** Joining a league that is not open to anyone. */

/** @import {Identity} from "../core/identity.js" */
import { codeSignInAddress, signInAddress } from "../account/address.js";
import { elsewhereFields } from "../account/elsewhere.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { ApiError, codeOf, isRefusal } from "../core/http.js";
import { t } from "../core/i18n.js";
import { league } from "../core/league.js";
import { useRest } from "../core/resources.js";
import { codeField, codeIn } from "../ui/codes.js";
import { actionRow } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { field, FieldErrors, form, NAME_FIELD } from "../ui/forms.js";
import { errorText } from "../ui/words.js";
import { contactLink } from "./look.js";

/** @param {string} [code] */
export const invitationField = (code) =>
  codeField(t("welcome.code"), t("welcome.codeHelp"), code, "invite");

export const newNameField = () =>
  field(t("naming.label"), { ...NAME_FIELD, autocomplete: "nickname" }, t("welcome.nameHelp"));

/**
 * The action of a form with those two fields.
 * @param {Record<string, string>} values
 * @param {object} [details] Of the new player, if the form has no name.
 */
export async function join({ invite = "", name }, details = { name, guest: true }) {
  try {
    return await api.joinLeague(codeIn(invite), details);
  } catch (error) {
    const code = codeOf(error) ?? "";
    if (code.includes("invitation") && invite) throw new FieldErrors({ invite: errorText(error) });
    throw code.includes("name") && name ? new FieldErrors({ name: errorText(error) }) : error;
  }
}

export const signInLinks = () =>
  actionRow(
    linkButton(t("signIn"), signInAddress()),
    linkButton(t("signInCode"), codeSignInAddress()),
  );

/**
 * Whatever needed a player waits for this dialog, and then goes on.
 * @param {{name?: string}} details What the visitor has already given.
 * @returns {Promise<Identity>}
 */
export async function askForInvitation(details) {
  await useRest();
  return new Promise((resolve, reject) => {
    /** @param {Record<string, string>} values */
    async function submit(values) {
      try {
        resolve(await join(values, details.name ? details : undefined));
      } catch (error) {
        // A refused name or password is mended in the form that it was typed in.
        if (!(details.name && isRefusal(error))) throw error;
        reject(error);
      }
      dialog.close();
    }
    const isClosed = league.joining === "closed";
    const code = isClosed ? "sign_up_closed" : "invitation_required";
    const fields = [invitationField(), !details.name && newNameField()];
    const dialog = openDialog(t(isClosed ? "signIn" : "welcome.needed"), [
      h("p", {}, t(`error.${code}`)),
      !isClosed && form(fields, t("welcome.join"), submit),
      elsewhereFields(),
      h("p", "muted", t("welcome.member")),
      signInLinks(),
      contactLink(),
    ]);
    dialog.addEventListener("close", () => reject(new ApiError({ code, status: 403 })));
  });
}
