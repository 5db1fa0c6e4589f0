import { h } from "../core/dom.js";
import { LANGUAGES, t, useLanguage } from "../core/i18n.js";
import { changeSettings, settings } from "../core/settings.js";
import { cardFan } from "../table/cards.js";
import { segments, toggle } from "./controls.js";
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
    labelled({
      id: "language",
      label: t("settings.language"),
      options: Object.entries(LANGUAGES),
      chosen: settings.language in LANGUAGES ? settings.language : document.documentElement.lang,
      onPick: (language) => switchLanguage(language).catch(showError),
    }),
    labelled({
      id: "theme",
      label: t("settings.theme"),
      options: THEMES.map((theme) => [theme, t(`theme.${theme}`)]),
      chosen: settings.theme,
      onPick: (theme) => changeSettings({ theme }),
    }),
    toggle("four-colours", t("settings.fourColours"), settings.fourColours, (fourColours) =>
      changeSettings({ fourColours }),
    ),
    toggle("mark-movable", t("settings.markMovable"), settings.markMovable, (markMovable) =>
      changeSettings({ markMovable }),
    ),
    toggle("sound", t("settings.sound"), settings.sound, (sound) => changeSettings({ sound })),
    "vibrate" in navigator &&
      navigator.maxTouchPoints > 0 &&
      toggle("vibration", t("settings.vibration"), settings.vibration, (vibration) =>
        changeSettings({ vibration }),
      ),
    h("div", "felt sample", cardFan(["AS", "KH", "QC", "JD"])),
  ]);
}

/** @param {import("./controls.js").Picker} picker */
const labelled = (picker) => h("div", "field", h("span", {}, picker.label), segments(picker));
