/** The league's name, logo, colour, welcome and contact link. */

import { h, setStyle } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { league } from "../core/league.js";

/** The server has worked out shades that stay readable in each theme. */
export function applyColours() {
  if (!league.colours) return;
  const { accent, on_accent, light_theme, dark_theme } = league.colours;
  document.documentElement.classList.add("own-colour");
  setStyle(document.documentElement, {
    "--league": accent,
    "--on-league": on_accent,
    "--accent": `var(--light, ${light_theme}) var(--dark, ${dark_theme})`,
  });
}

export const logo = () =>
  h("img", { src: league.logo ?? new URL("../../icon.svg", import.meta.url), alt: "" });

export const welcomeText = () =>
  league.welcome && h("p", { class: "welcome-text", dir: "auto" }, league.welcome);

export const contactLink = () =>
  league.contact &&
  h("p", {}, h("a", { href: league.contact, rel: "noreferrer" }, t("league.contact")));

export const welcomePanel = () =>
  (league.welcome || league.contact) && h("div", "panel stack", welcomeText(), contactLink());
