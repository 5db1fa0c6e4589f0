import { h } from "../core/dom.js";
import { LANGUAGES, t, useLanguage } from "../core/i18n.js";
import { changeSettings, settings } from "../core/settings.js";
import { cardFan } from "../table/cards.js";
import { segmentsField, toggle } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { showError } from "./notices.js";

const THEMES = /** @type {const} */ (["auto", "light", "dark"]);

export function openSettings() {
  /** @param {string} language */
  async function switchLanguage(language) {
    await useLanguage(language);
    changeSettings({ language });
    for (const open of document.querySelectorAll("dialog")) open.remove(); // in the old language
    openSettings();
    document.getElementById(`language-${language}`)?.focus();
  }

  openDialog(t("settings"), [
    segmentsField({
      id: "language",
      label: t("settings.language"),
      options: Object.entries(LANGUAGES),
      chosen: settings.language in LANGUAGES ? settings.language : document.documentElement.lang,
      onPick: (language) => switchLanguage(language).catch(showError),
    }),
    segmentsField({
      id: "theme",
      label: t("settings.theme"),
      options: THEMES.map((theme) => [theme, t(`theme.${theme}`)]),
      chosen: settings.theme,
      onPick: (theme) => changeSettings({ theme }),
    }),
    switchFor("fourColours", "four-colours"),
    switchFor("markMovable", "mark-movable"),
    switchFor("sound"),
    "vibrate" in navigator && navigator.maxTouchPoints > 0 && switchFor("vibration"),
    h("div", "felt sample", cardFan(["AS", "KH", "QC", "JD"])),
  ]);
}

/** @param {"fourColours" | "markMovable" | "sound" | "vibration"} name @param {string} id */
const switchFor = (name, id = name) =>
  toggle(id, t(`settings.${name}`), settings[name], (on) => changeSettings({ [name]: on }));
