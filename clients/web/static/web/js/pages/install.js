/**
 * Installing on iOS. The app starts at the address that it was added from, so a one-time code in
 * this one carries the player into the app's own storage.
 */

import { switchTo } from "../account/switching.js";
import { isIosApp } from "../app/installing.js";
import * as api from "../core/api.js";
import { h } from "../core/dom.js";
import { isRefusal } from "../core/http.js";
import { listOf, t, usePart } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { useStyles } from "../core/resources.js";
import { load, save } from "../core/storage.js";
import { actionRow, titledView } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";

/** @type {Page} */
export async function installPage() {
  const code = location.hash.slice(1);
  if (isIosApp() && code && load("installCode") === code) return { redirect: "/" };
  if (isIosApp() && code) await signInOnce(code);
  if (isIosApp() && me()) return { redirect: "/" };
  await Promise.all([usePart("app"), useStyles("install")]);
  return isIosApp() ? wayIn() : instructions(code);
}

/** @param {string} code Every later start of the app brings it again. */
async function signInOnce(code) {
  try {
    if (!me()) await switchTo(await api.signIn({ code }), false);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  save("installCode", code);
}

/** @param {string} code */
function instructions(code) {
  if (code) save("installOffered", true);
  const about = code && h("p", "callout", t("install.soon"));
  return titledView(t("install"), null, [steps("install.steps"), about]);
}

function wayIn() {
  const actions = actionRow(
    linkButton(t("signInCode"), "/signin", { kind: "primary" }),
    linkButton(t("signInPassword"), "/account"),
  );
  return titledView(t("install.wayIn"), t("install.wayIn.about"), [
    steps("install.wayIn.steps"),
    actions,
  ]);
}

/** @param {"install.steps" | "install.wayIn.steps"} key */
function steps(key) {
  const items = listOf(key).map((text) => h("li", {}, text));
  return h("section", "panel", h("ol", "install-steps stack", items));
}
