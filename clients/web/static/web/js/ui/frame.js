/** What surrounds every page: the masthead and the page's own container. */

import { SIGN_IN_PAGES, signInAddress } from "../account/address.js";
import { signOut } from "../account/switching.js";
import { currentPath } from "../core/base.js";
import { fill, h, icon, update } from "../core/dom.js";
import { ApiError, codeOf, isRefusal } from "../core/http.js";
import { t } from "../core/i18n.js";
import { isGuest, isSharedComputer, me } from "../core/identity.js";
import { isOutsider, league } from "../core/league.js";
import { useRest } from "../core/resources.js";
import { redraw } from "../core/router.js";
import { contactLink, logo } from "../league/look.js";
import { actionRow, noticeView } from "./components.js";
import { button, iconButton, iconLink, linkButton } from "./controls.js";
import { openSettings } from "./settings-dialog.js";
import { errorText, leagueName } from "./words.js";

/** Each with its icon, its front page and the addresses that belong to it. */
const SECTIONS = /** @type {const} */ ([
  ["today", "today", "/", /^\/$/],
  [
    "compete",
    "finish",
    "/compete",
    /^\/(compete|cups|division|race|events|e$|d$|duels|groups|join)/,
  ],
  ["board", "board", "/board", /^\/(board|standings|seasons|teams|ratings)/],
  ["train", "practice", "/practice", /^\/(practice|puzzles|progress|archive|day)/],
]);

/** In place of the masthead, where a game fills a small screen. */
const playingAs = h("aside", { id: "playing-as" });

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export function drawMasthead() {
  const player = me();
  const mine = player ? `/players/${player.id}` : signInAddress();
  const links = [
    ...SECTIONS.map(([name, symbol, href, paths]) =>
      sectionLink(t(`nav.${name}`), symbol, href, paths.test(currentPath())),
    ),
    sectionLink(t("nav.me"), "account", mine, [mine, "/account"].includes(currentPath())),
  ];
  // A guest's own pages would be closed to the account that they sign in to.
  const comesBack = !player || ["/join", "/e"].includes(currentPath());
  const takesTurns = player && !isGuest(player) && (player.roster || isSharedComputer());
  const skip = button(t("nav.skip"), () => part("page").focus(), { kind: "shown-on-focus" });
  const settings = iconButton(t("settings"), "settings", openSettings);
  settings.id = "open-settings";
  fill(
    part("masthead"),
    skip,
    h("a", { href: "/", class: "brand beside" }, logo(), h("bdi", {}, leagueName())),
    !isOutsider() && h("nav", { "aria-label": t("nav.label") }, links),
    !isOutsider() && iconLink(t("rules"), "help", "/rules"),
    settings,
    accountLink(player?.name, comesBack ? signInAddress() : "/account"),
    takesTurns && button(t("signOut"), signOut, { kind: "small sign-out" }),
  );
  fill(playingAs, player && h("bdi", {}, player.name));
  part("masthead").after(playingAs);
}

/** The organiser's, which lead to the rest of their site. */
export function drawSiteLinks() {
  const links = league.links.map(({ label, url }) => h("a", { href: url, dir: "auto" }, label));
  if (links.length)
    part("masthead").before(h("aside", { id: "site-links", "aria-label": leagueName() }, links));
}

/** @param {string} label @param {string} symbol @param {string} href @param {boolean} isCurrent */
const sectionLink = (label, symbol, href, isCurrent) =>
  h("a", { href, "aria-current": isCurrent ? "page" : null }, icon(symbol), label);

/** @param {string | undefined} name @param {string} href */
function accountLink(name, href) {
  if (!name) return iconLink(t("account"), "account", href);
  const link = iconLink(t("nav.account", { name }), "account", href);
  link.classList.add("player");
  link.append(h("bdi", {}, name));
  return link;
}

/**
 * Begin at the heading, as after a full page load, or after Back at the place that was left.
 * @param {HTMLElement} page
 * @param {import("../core/router.js").Place} [place]
 */
function enter(page, place) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  scrollTo(0, place?.scroll ?? 0);
  const heading = page.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  const link = [...page.querySelectorAll("a")].find((a) => a.getAttribute("href") === place?.link);
  (link ?? heading)?.focus({ preventScroll: true });
}

/** @type {import("../core/router.js").Frame} */
export const frame = {
  loading() {
    part("page").ariaBusy = "true";
  },

  standIn() {
    if (!isOutsider() || SIGN_IN_PAGES.includes(currentPath())) return null;
    return Promise.all([import("../pages/welcome.js"), useRest()]).then(
      ([{ outsiderPage }]) => outsiderPage,
    );
  },

  show({ title, content, shape = "narrow", reveal }, inPlace, place) {
    const page = part("page");
    document.title = `${title} · ${leagueName()}`;
    document.body.dataset.shape = shape;
    fill(page, content);
    page.ariaBusy = null;
    drawMasthead();
    if (!inPlace) enter(page, place);
    if (inPlace || !place) reveal?.scrollIntoView({ block: "nearest" });
  },

  update({ title, content }) {
    document.title = `${title} · ${leagueName()}`;
    update(part("page"), content);
  },

  explain(error, signal) {
    const isFinal = isRefusal(error);
    // A module that failed to load stays failed until the document is loaded again.
    const retry = error instanceof ApiError ? redraw : () => location.reload();
    if (!(error instanceof ApiError)) reportError(error);
    if (!isFinal) addEventListener("online", retry, { signal });
    const title = t(codeOf(error) === "not_found" ? "trouble.missing" : "trouble.title");
    const isShutOut = ["banned", "membership_ended"].includes(codeOf(error) ?? "");
    const actions = [
      !isFinal && button(t("trouble.retry"), retry, { kind: "primary" }),
      codeOf(error) === "invitation_required" &&
        button(t("welcome.join"), retry, { kind: "primary" }),
      ["not_authenticated", "signed_out"].includes(codeOf(error) ?? "") &&
        linkButton(t("signIn"), signInAddress(), { kind: "primary" }),
      // Today would refuse them too. Their account lets them sign out, or take or erase their data.
      isShutOut
        ? linkButton(t("account"), "/account", { kind: "primary" })
        : currentPath() !== "/" && linkButton(t("trouble.home"), "/"),
    ];
    return noticeView(title, errorText(error), actionRow(actions), isShutOut && contactLink());
  },
};
