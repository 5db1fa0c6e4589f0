/** Copying and sharing text, and downloading files. */

import { h } from "../core/dom.js";
import { requestFile } from "../core/http.js";
import { t } from "../core/i18n.js";
import { ownName } from "../core/league.js";
import { button } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { copyField } from "./forms.js";
import { toast } from "./notices.js";

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("copied"));
  } catch {
    // A league on plain HTTP has no clipboard.
    const box = h("textarea", { readonly: true, rows: 5, "aria-label": t("copy.byHand") }, text);
    openDialog(t("copy.byHand"), box);
    box.select();
  }
}

/** @param {string} label @param {string} text @param {string} [kind] Of the button. */
export function toCopy(label, text, kind = "primary") {
  const take = button(t("copy"), () => copy(text), { kind });
  return [copyField(label, text), h("div", "actions end", take)];
}

/**
 * The system's share sheet on a phone, the clipboard elsewhere.
 * @param {string} text
 */
export async function share(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(text);
  await navigator
    .share({ text, title: ownName() ?? undefined })
    .catch((error) => (error.name === "AbortError" ? undefined : copy(text)));
}

/**
 * For a file that needs the token, which a plain link cannot send.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await requestFile(path));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
