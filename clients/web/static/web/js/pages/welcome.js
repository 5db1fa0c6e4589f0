/** Where the league's invitation leads, and all that an outsider sees of a league for members. */

import { elsewherePanel } from "../account/elsewhere.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { become, me } from "../core/identity.js";
import { league } from "../core/league.js";
import { go, redraw } from "../core/router.js";
import { invitationField, join, newNameField, signInLinks } from "../league/joining.js";
import { contactLink, logo, welcomeText } from "../league/look.js";
import { codeInAddress } from "../ui/codes.js";
import { panel } from "../ui/components.js";
import { linkButton } from "../ui/controls.js";
import { form } from "../ui/forms.js";
import { leagueName } from "../ui/words.js";

/** @type {Page} */
export async function welcomePage() {
  const player = me();
  const play = h("div", "actions", linkButton(t("today.title"), "/", { kind: "primary" }));
  const waysIn = player
    ? [panel(t("welcome.already"), h("p", {}, t("welcome.as", { name: player.name })), play)]
    : [elsewherePanel(), joinPanel(codeInAddress(), () => go("/", { replace: true }))];
  const content = [greeting(), waysIn, player?.guest !== false && memberPanel()];
  return { title: t("welcome.title"), content };
}

/**
 * It stands in for the page that was asked for, which opens once the visitor is a member.
 * @type {Page}
 */
export async function outsiderPage() {
  const waysIn = [elsewherePanel(), memberPanel(), joinPanel("", redraw)];
  const content = [greeting(t("error.members_only")), waysIn];
  return { title: t("welcome.title"), content };
}

/** @param {string} [notice] */
const greeting = (notice) =>
  h(
    "section",
    "stack greeting",
    logo(),
    h("h1", {}, h("bdi", {}, leagueName())),
    welcomeText() || h("p", {}, t("about.short")),
    notice && h("p", "muted", notice),
    contactLink(),
  );

const memberPanel = () => panel(t("welcome.member"), signInLinks());

/** @param {string} code @param {() => Promise<void>} then */
function joinPanel(code, then) {
  if (league.joining === "closed") return null;
  const needsCode = code || league.joining === "invitation";
  const fields = [needsCode && invitationField(code), newNameField()];
  const submit = (/** @type {Record<string, string>} */ values) =>
    join(values).then(become).then(then);
  return panel(t("welcome.new"), form(fields, t("welcome.join"), submit));
}
