/** The app in another site's page: its own pages, less the account's, for that site's user. */

/** @import {Frame} from "../core/router.js" */
import { SIGN_IN_PAGES } from "../account/address.js";
import * as api from "../core/api.js";
import { publicUrl } from "../core/base.js";
import { setStyle } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { useRest } from "../core/resources.js";
import { currentAddress, startRouter } from "../core/router.js";
import { poll } from "../core/waiting.js";
import * as saved from "../play/saved.js";
import { ROUTES } from "../routes.js";
import { frame } from "../ui/frame.js";
import { isListed, onHostMessage, tellHost } from "./host.js";
import { accountElsewhere, assertionRefused, frontPage, guestQuestion } from "./pages.js";
import { admitted, followHostsUser, GuestQuestion } from "./user.js";

/** Until the visitor has touched the frame, it neither takes the focus nor scrolls their page. */
let isInUse = false;

export async function startFramed() {
  if (parent === window) return location.replace(publicUrl(currentAddress()));
  if (!isListed) return;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (isInUse = true), { capture: true });
  followHostsUser();
  keepFitted();
  reportResults();
  const routes = { ...ROUTES, "/": async () => frontPage };
  for (const address of SIGN_IN_PAGES)
    Object.assign(routes, { [address]: async () => accountElsewhere });
  await startRouter(routes, inHostsPage);
}

/** @type {Frame} */
const inHostsPage = {
  ...frame,

  async standIn() {
    const words = useRest();
    try {
      await admitted().finally(() => words);
    } catch (error) {
      if (error instanceof GuestQuestion) return guestQuestion;
      if (error instanceof ApiError && error.code === "invalid_assertion")
        return assertionRefused(error);
      throw error;
    }
    return frame.standIn();
  },

  show(view, inPlace, place) {
    frame.show(view, inPlace || !isInUse, place);
    fit(isInUse && !inPlace ? "page" : null);
  },
};

/** @param {"page" | "dialog" | null} reveal What has opened, and is to be scrolled into view. */
function fit(reveal) {
  const fillsWindow = ["table", "screen"].includes(document.body.dataset.shape ?? "");
  const height = fillsWindow ? null : Math.ceil(document.body.getBoundingClientRect().height);
  tellHost("fit", { height, reveal });
}

function keepFitted() {
  new ResizeObserver(() => document.body.dataset.shape && fit(null)).observe(document.body);
  const hasDialog = () => document.querySelector("dialog") !== null;
  new MutationObserver(() => isInUse && hasDialog() && fit("dialog")).observe(document.body, {
    childList: true,
  });
  onHostMessage("view", ({ above, below }) =>
    setStyle(document.body, { "--above": `${above}px`, "--below": `${below}px` }),
  );
}

/** Each game that ends from now on, once it is verified. */
function reportResults() {
  const finished = () => saved.myGames().flatMap(({ result }) => result?.id ?? []);
  const known = new Set(finished());
  saved.onChange(() => {
    for (const id of finished().filter((each) => !known.has(each))) {
      known.add(id);
      report(id).catch(() => {}); // its player has left
    }
  });
}

/** No move goes with it, since the deal may still be open. @param {number} id */
async function report(id) {
  const { ruleset, date, score, par, won, ranked, status, rank, players, points } = await poll(
    () => api.submission(id),
    new AbortController().signal,
    (result) => result.status !== "pending",
  );
  const result = { id, ruleset, date, score, par, won, ranked, status, rank, players, points };
  tellHost("result", { result });
}
