import { publicUrl } from "../core/base.js";
import { isRefusal } from "../core/http.js";
import { shareText } from "../review/share-text.js";
import { share } from "../ui/sharing.js";
import { loadDuels, makeLink } from "./api.js";

/**
 * As a duel, unless the game cannot be one: a second game, say, or one with a hint.
 * @param {import("../core/shapes.js").Submission} result
 */
export async function shareResult(result) {
  const asked = makeLink(result.id).catch((error) => {
    if (isRefusal(error)) return null;
    throw error;
  });
  const [link] = await Promise.all([asked, loadDuels()]);
  return share(shareText(result, publicUrl(""), link?.url));
}
