import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me } from "../core/identity.js";
import { linkRow, panel } from "../ui/components.js";

/** The way to the divisions, on the Compete page. */
export async function divisionsSection() {
  /** @type {import("../core/shapes.js").MyDivision | null} */
  const mine = me() && (await get("/me/division"));
  if (!mine || mine.status === "off") return null;
  const title = mine.number ? t("division.number", { number: mine.number }) : t("division.mine");
  return panel(t("divisions"), h("ul", "rows", linkRow("/division", title, t("division.about"))));
}
