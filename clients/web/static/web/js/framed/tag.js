/**
 * Served as `/embed.js`, and run in the host site's page. It puts the app in a frame after its own
 * tag, and answers `host.js`. Pages keep this script across an upgrade, so its messages must last.
 */

/* global SITES */

const TIMEOUT_MS = 15_000;
const WINDOW_HEIGHT = "min(100svh, 800px)";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const league = new URL(".", script.src);
const frame = document.createElement("iframe");
const GUEST = `patience guest ${league}`;

/** @param {object} message */
const send = (message) => frame.contentWindow?.postMessage(message, league.origin);

/** @type {Record<string, (message: any) => unknown>} */
const ANSWERS = {
  ask: async () => send({ type: "user", assertion: await assertion(), guest: keptGuest() }),
  guest: ({ guest }) => keepGuest(guest),
  reload: () => location.reload(),
  result: ({ result }) =>
    frame.dispatchEvent(new CustomEvent("patience:result", { detail: result, bubbles: true })),
  fit({ height, reveal }) {
    frame.style.height = height ? `${height}px` : WINDOW_HEIGHT;
    const isPastTop = reveal === "page" && frame.getBoundingClientRect().top < 0;
    if (reveal) frame.scrollIntoView({ block: isPastTop ? "start" : "nearest" });
    sendView();
  },
};

/** Empty if nobody is signed in, and null if the site cannot say. */
async function assertion() {
  const { assertion: given = "", assertionUrl } = script.dataset;
  if (!assertionUrl) return given.trim();
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const reply = await fetch(assertionUrl, { cache: "no-store", redirect: "manual", signal });
    if (reply.ok) return (await reply.text()).trim();
    if (reply.type === "opaqueredirect" || [401, 403].includes(reply.status)) return "";
    throw new Error(`it answered ${reply.status}`);
  } catch (error) {
    console.error(`Patience League: no assertion from ${assertionUrl}:`, error);
    return null;
  }
}

/** Where the browser gives the frame no storage, this page's own stands in for a guest's sign-in. */
function keptGuest() {
  try {
    return JSON.parse(localStorage.getItem(GUEST) ?? "null");
  } catch {
    return null;
  }
}

/** @param {object | null} guest */
function keepGuest(guest) {
  try {
    if (guest) localStorage.setItem(GUEST, JSON.stringify(guest));
    else localStorage.removeItem(GUEST);
  } catch {
    // With no storage at all, a guest lasts as long as the page.
  }
}

/** How much of the frame is out of the window, so that it can keep its dialogs in the rest. */
function sendView() {
  const { top, bottom } = frame.getBoundingClientRect();
  send({ type: "view", above: Math.max(0, -top), below: Math.max(0, bottom - innerHeight) });
}

function start() {
  const { ruleset = "", lang = "", theme = "", assertion: given, assertionUrl } = script.dataset;
  const options = new URLSearchParams({ origin: location.origin, ruleset, lang, theme });
  if (given !== undefined || assertionUrl) options.set("vouches", "");
  frame.name = `${options}`; // unlike its address, a frame's name stays from page to page
  frame.src = `${league}embed/play/`;
  frame.title = script.title || "Patience League";
  frame.className = "patience-league";
  frame.allow = "clipboard-write; web-share";
  Object.assign(frame.style, { display: "block", width: "100%", height: "480px", border: "0" });

  let isListening = false;
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== league.origin) return;
    isListening = true;
    if (Object.hasOwn(ANSWERS, data?.type)) ANSWERS[data.type](data);
  });
  for (const type of ["scroll", "resize"])
    addEventListener(type, () => isListening && sendView(), { capture: true, passive: true });

  const userMayHaveChanged = () => isListening && send({ type: "change" });
  new MutationObserver(userMayHaveChanged).observe(script, {
    attributeFilter: ["data-assertion", "data-assertion-url"],
  });
  // They may have signed out in another tab. An assertion in the tag would not tell.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && script.dataset.assertionUrl) userMayHaveChanged();
  });
  script.after(frame);
}

if ([league.origin, ...SITES].includes(location.origin)) start();
else {
  const text = `To show the league here, list ${location.origin} at ${league}admin/site/`;
  script.after(Object.assign(document.createElement("p"), { textContent: text }));
}
