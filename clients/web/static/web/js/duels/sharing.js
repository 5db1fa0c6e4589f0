import { publicUrl } from "../core/base.js";
import { isRefusal } from "../core/http.js";
import { useFeature } from "../core/resources.js";
import { shareText } from "../review/share-text.js";
import { share } from "../ui/sharing.js";
import { makeLink } from "./api.js";

/**
 * As a duel, unless the game cannot be one: a second game, say, or one with a hint.
 * @param {Api.Submission} result
 */
export async function shareResult(result) {
  const asked = makeLink(result.id).catch((error) => {
    if (isRefusal(error)) return null;
    throw error;
  });
  const [link] = await Promise.all([asked, useFeature("duels")]);
  return share(shareText(result, publicUrl(""), link?.url));
}
