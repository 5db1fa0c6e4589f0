/**
 * Coming to `/signin` from elsewhere: with the host's assertion after the #, or the provider's code.
 * Anyone can send a link, so it replaces, takes over or links no player without asking.
 */

/** @import {Plan} from "./elsewhere.js" */
import * as api from "../core/api.js";
import { ApiError, codeOf, nullOn } from "../core/http.js";
import { t } from "../core/i18n.js";
import { isGuest, isSharedComputer, me } from "../core/identity.js";
import { setAddress } from "../core/router.js";
import { pause } from "../core/waiting.js";
import { confirmed } from "../ui/dialogs.js";
import { toast } from "../ui/notices.js";
import { ownAddress } from "./address.js";
import { claimsOf } from "./claims.js";
import { askAboutGuest, takePlan } from "./elsewhere.js";
import { identities, linkIdentity } from "./identities.js";
import { mayLeaveMoves, renewSignIn, switchTo, wayBack } from "./switching.js";

const BUSY_MS = 1000;
const BUSY_FOR_MS = 45_000;

/** @type {Promise<string> | null} The page may be opened anew while this is under way. */
let underWay = null;

/** The address to go on to, or null if they have not come from elsewhere. */
export function arrive() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const reply = new URLSearchParams(location.search);
  if (fragment.has("assertion") || reply.has("state")) {
    setAddress("/signin");
    const plan = takePlan();
    const next = ownAddress(fragment.get("next")) ?? plan.next ?? "/";
    const work = fragment.has("assertion")
      ? withAssertion(`${fragment.get("assertion")}`, plan)
      : withCode(reply, plan);
    underWay = work.then(() => next).finally(() => (underWay = null));
  }
  return underWay;
}

/** @param {URLSearchParams} reply @param {Plan} plan */
async function withCode(reply, plan) {
  const openid = { code: reply.get("code"), state: reply.get("state"), secret: plan.secret };
  if (!openid.secret) throw new ApiError({ code: "not_begun_here" });
  if (!openid.code) throw new ApiError({ code: "provider_refused" });
  // A class that signs in together takes turns.
  for (const deadline = Date.now() + BUSY_FOR_MS; ;) {
    try {
      return await (plan.links ? link({ openid }) : signIn({ openid }, plan));
    } catch (error) {
      if (codeOf(error) !== "provider_busy" || Date.now() > deadline) throw error;
      await pause(BUSY_MS * (0.5 + Math.random()), new AbortController().signal);
    }
  }
}

/** @param {string} assertion @param {Plan} plan */
async function withAssertion(assertion, { links, isShared }) {
  const { iss = "host", sub, name } = claimsOf(assertion);
  const known = me() ? await identities().catch(nullOn("invalid_token")) : null;
  const [player, proof] = [me(), { assertion }];
  if (!player) return signIn(proof, { isShared });

  const isMine = known?.results.some(
    ({ kind, issuer, subject }) => kind === "host" && issuer === iss && subject === sub,
  );
  // Their own link may be an old one, and they are signed in as it is.
  if (isMine) return signIn(proof, { isShared }).catch(() => {});

  const names = { name: `${name || sub || "?"}`.slice(0, 32), mine: player.name };
  const [title, warning] = [t("elsewhere.as", names), t("elsewhere.warning", names)];
  if (isGuest(player)) {
    const keepsGuest = await askAboutGuest(title, warning);
    if (keepsGuest === null || !(keepsGuest || (await mayLeaveMoves()))) return;
    return signIn(proof, { isShared, keepsGuest });
  }
  if (links) {
    const text = `${t("identities.ask", names)} ${warning}`;
    if (await confirmed({ title: t("identities"), text, action: t("identities.link") }))
      await link(proof);
    return;
  }
  const text = `${wayBack(player)} ${t("elsewhere.notLinked")}`;
  if ((await confirmed({ title, text, action: t("replace.yes") })) && (await mayLeaveMoves()))
    await signIn(proof, { isShared });
}

/** @param {object} proof @param {Plan} plan */
async function signIn(proof, { keepsGuest = false, isShared = isSharedComputer() }) {
  const player = await api.signIn(proof, keepsGuest);
  await (player.id === me()?.id ? renewSignIn : switchTo)(player, isShared);
  toast(t("welcome.as", { name: player.name }));
}

/** @param {object} proof */
async function link(proof) {
  await linkIdentity(proof);
  toast(t("identities.linked"));
}
