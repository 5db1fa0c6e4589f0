/** The routes of the public API, with their types. */

/** @import {Identity} from "./identity.js" */
import { ApiError, codeOf, nullOn, request, withQuery } from "./http.js";
import { create, sendOrVerify } from "./idempotency.js";
import { become, isGuest, me, wasSignedOut } from "./identity.js";
import { restorePlayer } from "./remembering.js";

const LONGEST_PAGE = 200;

/** @param {string} path @param {Query} [query] */
export const get = (path, query = {}) => request("GET", withQuery(path, query));
/** @param {string} path @param {Query} [query] */
export const list = async (path, query) => (await get(path, query)).results;
/** @param {string} path @param {object} [body] */
export const post = (path, body = {}) => request("POST", path, body);

/**
 * Shared, so that a double tap makes one guest.
 * @type {Promise<void> | null}
 */
let becomingGuest = null;
/** @type {string | undefined} The league's, kept so that a refused name does not ask for it again. */
let leagueInvite;
/** @type {(details: object) => Promise<Identity>} */
let askForInvitation;

/** @param {typeof askForInvitation} ask It joins, by `joinLeague`, or throws. */
export function onInvitationRequired(ask) {
  askForInvitation = ask;
}

/** @type {(invite: string | undefined, details: object) => Promise<Identity>} */
export async function joinLeague(invite, details) {
  leagueInvite = invite || undefined;
  const identity = await post("/players", { ...details, invite: leagueInvite });
  leagueInvite = undefined; // the next person at this browser needs their own
  return identity;
}

/** @param {object} details */
const createPlayer = (details = {}) =>
  joinLeague(leagueInvite, details).catch((error) => {
    const needsMore = ["invitation_required", "wrong_invitation", "sign_up_closed"];
    if (!needsMore.includes(codeOf(error) ?? "")) throw error;
    return askForInvitation(details);
  });

/**
 * A visitor becomes a guest only once they do something that needs a player.
 * @param {object} [guest]
 */
export async function ensurePlayer(guest) {
  await restorePlayer();
  if (me()) return;
  // A new guest would take the results that they mean for their account.
  if (wasSignedOut()) throw new ApiError({ code: "signed_out", status: 401 });
  becomingGuest ??= createPlayer(guest)
    .then(become)
    .finally(() => (becomingGuest = null));
  await becomingGuest;
}

/**
 * Take a name without a password.
 * @param {string} name
 */
export async function nameGuest(name) {
  const [player, guest] = [me(), { name, guest: true }];
  if (player) become({ ...player, ...(await request("PATCH", "/me", guest)) });
  else await ensurePlayer(guest);
}

/** @param {string} next The address of a list's next page. */
export const queryOf = (next) => Object.fromEntries(new URL(next).searchParams);

/**
 * The first pages of a list, as one.
 * @template {Api.Listed<unknown>} Page
 * @param {(query: Query) => Promise<Page>} fetch
 * @param {number} most
 */
export async function upTo(fetch, most) {
  const all = await fetch({ limit: Math.min(most, LONGEST_PAGE) });
  while (all.next && all.results.length < most) {
    const { results, next } = await fetch(queryOf(all.next));
    Object.assign(all, { results: [...all.results, ...results], next });
  }
  return all;
}

/** @type {() => Promise<Api.Ruleset[]>} */
export const rulesets = () => list("/rulesets", { all: "true" });

/**
 * Those to offer in a picker, in the organiser's order. While all are paused, that is all of them.
 * @param {(string | undefined)[]} chosen These stay, so that the picker can show them.
 */
export async function activeRulesets(...chosen) {
  const all = await rulesets();
  const isAnyActive = all.some(({ active }) => active);
  return isAnyActive ? all.filter(({ id, active }) => active || chosen.includes(id)) : all;
}

/** @type {(query: Query) => Promise<string[]>} */
export const rulesetsPlayed = (query) => list("/standings/rulesets", query);

/** @type {(month?: string | null) => Promise<Api.Calendar>} */
export const calendar = (month) => get("/calendar", { month });
/** @type {(date?: string | null) => Promise<Api.Challenge[]>} */
export const challenges = (date) => list("/challenges", { date });
/** @type {(id: string) => Promise<Api.Challenge>} */
export const challenge = (id) => get(`/challenges/${id}`);
/** @type {(id: string) => Promise<Api.Replay>} */
export const solution = (id) => get(`/challenges/${id}/solution`);

/** @type {(challengeId: string) => Promise<Api.Attempt>} */
export const enter = (id) => ensurePlayer().then(() => post(`/challenges/${id}/attempts`));
/** @type {(ruleset: string, number: number, key?: string) => Promise<Api.Attempt>} */
export const practise = (ruleset, number, key) =>
  ensurePlayer().then(() => create("/attempts", { ruleset, number }, key));
/** @type {() => Promise<Api.AttemptSummary[]>} */
export const gamesUnderWay = async () => (me() ? list("/attempts") : []);
/** @type {(id: string) => Promise<Api.Attempt>} */
export const attempt = (id) => get(`/attempts/${id}`);
/** @type {(attempt: Api.Versioned, steps: string[], keepalive?: boolean) => Promise<Api.Attempt>} */
export const takeSteps = ({ id, version }, steps, keepalive) =>
  request("POST", `/attempts/${id}/steps`, { version, steps }, {}, keepalive);
/** @type {(attempt: Api.Versioned, best?: boolean) => Promise<Api.Submission>} */
export const finish = ({ id, version }, best = false) =>
  post(`/attempts/${id}/finish`, { version, best });
/** @type {(attempt: Api.Attempt) => Promise<Api.Hint>} */
export const askForHint = ({ id, version }) => post(`/attempts/${id}/hints`, { version });
/** @type {(id: number) => Promise<Api.Hint>} */
export const hint = (id) => get(`/hints/${id}`);

/** @type {(id: number | string) => Promise<Api.Submission>} */
export const submission = (id) => get(`/submissions/${id}`);
/** @type {(id: number | string) => Promise<Api.Review>} */
export const review = (id) => get(`/submissions/${id}/review`);
/** @type {(id: number | string) => Promise<Api.Replay>} */
export const replay = (id) => get(`/submissions/${id}/replay`);

/** @type {(challengeId: string, query: Query) => Promise<Api.Board>} */
export const board = (id, query) => get(`/challenges/${id}/leaderboard`, query);
/** @type {(query: Query) => Promise<Api.Standings>} */
export const standings = (query) => get("/standings", query);
/** @type {() => Promise<Api.Season[]>} */
export const seasons = () => list("/seasons");
/** @type {(name: string) => Promise<(Api.Named & {bot: boolean})[]>} */
export const findPlayers = (name) => list("/players", { name });
/** @type {(id: number | string) => Promise<Api.Profile>} */
export const profile = (id) => get(`/players/${id}`);
/** @type {(id: number | string, query: Query) => Promise<{results: Api.Result[], next: string | null}>} */
export const history = (id, query) => get(`/players/${id}/results`, query);

/**
 * Every ranked result of mine in a span of days.
 * @param {string} since
 * @param {string} until
 */
export async function myResults(since, until) {
  const player = me();
  if (!player) return [];
  return (await upTo((page) => history(player.id, { since, until, ...page }), Infinity)).results;
}

/** @type {() => Promise<Api.GroupSummary[]>} */
export const groups = async () => (me() ? list("/groups") : []);
/** @type {(id: string) => Promise<Api.Group>} */
export const group = (id) => get(`/groups/${id}`);
/** @type {(name: string) => Promise<Api.Group>} */
export const createGroup = (name) => ensurePlayer().then(() => create("/groups", { name }));
/** @type {(invite: string) => Promise<Omit<Api.GroupSummary, "id">>} */
export const previewGroup = (invite) => post("/groups/preview", { invite });
/** @type {(invite: string) => Promise<Api.Group>} */
export const joinGroup = (invite) => ensurePlayer().then(() => post("/groups/join", { invite }));
/** @type {(id: string, name: string) => Promise<Api.Group>} */
export const renameGroup = (id, name) => request("PUT", `/groups/${id}`, { name });
/** @type {(id: string) => Promise<Api.Group>} */
export const replaceInvite = (id) => post(`/groups/${id}/invite`);
/** @type {(id: string, playerId: number) => Promise<null>} */
export const removeMember = (id, playerId) =>
  request("DELETE", `/groups/${id}/members/${playerId}`);
/** @type {(id: string) => Promise<null>} */
export const dissolveGroup = (id) => request("DELETE", `/groups/${id}`);

/** @type {(query: Query) => Promise<Api.Listed<Api.LeagueEvent>>} */
export const events = (query) => get("/events", query);
/** @type {(id: string) => Promise<Api.LeagueEvent>} */
export const event = (id) => get(`/events/${id}`);
/** @type {(id: string) => Promise<Api.Progress>} */
export const eventProgress = (id) => get(`/events/${id}/progress`);
/** @type {(id: string) => Promise<Api.Invitation>} */
export const invitation = (id) => get(`/events/${id}/invitation`);
/** @type {(id: string, query?: Query) => Promise<Api.Listed<Api.Entrant>>} */
export const entrants = (id, query) => get(`/events/${id}/entrants`, query);
/** @type {(id: string, query?: Query) => Promise<Api.EventBoard>} */
export const eventBoard = (id, query) => get(`/events/${id}/leaderboard`, query);
/** @type {(id: string) => Promise<Api.EventPractice>} */
export const eventPractice = (id) => get(`/events/${id}/practice`);
/** @type {(playerId: number | string, query?: Query) => Promise<Api.Listed<Api.PlayedEvent>>} */
export const playedEvents = (id, query) => get(`/players/${id}/events`, query);
/** @type {(code: string) => Promise<Api.CodePreview>} */
export const previewEvent = (code) => post("/events/preview", { code });
/** @type {(code: string) => Promise<Api.LeagueEvent>} */
export const joinEvent = (code) => ensurePlayer().then(() => post("/events/join", { code }));
/** @type {(id: string) => Promise<null>} */
export const leaveEvent = (id) => post(`/events/${id}/leave`);

/** @type {(settings: object) => Promise<Api.LeagueEvent>} */
export const createEvent = (settings) => ensurePlayer().then(() => create("/events", settings));
/** @type {(id: string, settings: object) => Promise<Api.LeagueEvent>} */
export const editEvent = (id, settings) => request("PUT", `/events/${id}`, settings);
/** @type {(id: string) => Promise<Api.LeagueEvent>} */
export const startEvent = (id) => post(`/events/${id}/start`);
/** @type {(id: string) => Promise<Api.LeagueEvent>} */
export const endEvent = (id) => post(`/events/${id}/end`);
/** @type {(id: string) => Promise<Api.LeagueEvent>} */
export const cancelEvent = (id) => post(`/events/${id}/cancel`);
/** @type {(id: string, minutes: number) => Promise<Api.LeagueEvent>} */
export const extendEvent = (id, minutes) => create(`/events/${id}/extend`, { minutes });
/** @type {(id: string, locked: boolean) => Promise<Api.LeagueEvent>} */
export const lockEvent = (id, locked) => request("PATCH", `/events/${id}`, { locked });
/** @type {(id: string, playerId: number) => Promise<null>} */
export const removeEntrant = (id, playerId) =>
  request("DELETE", `/events/${id}/entrants/${playerId}`);
/** @type {(id: string, playerId: number) => Promise<null>} */
export const restoreEntrant = (id, playerId) =>
  request("PUT", `/events/${id}/entrants/${playerId}`);

/** @type {(settings: object) => Promise<Api.LeagueEvent>} */
export const createRace = (settings) => ensurePlayer().then(() => create("/races", settings));
/** @type {(id: string) => Promise<Api.LeagueEvent>} */
export const rematch = (id) => post(`/events/${id}/rematch`);
/** @type {() => Promise<Api.Queue>} */
export const queue = () => get("/races/queue");
/** @type {(ruleset: string) => Promise<Api.Queue>} */
export const joinQueue = (ruleset) => ensurePlayer().then(() => post("/races/queue", { ruleset }));
/** @type {() => Promise<Api.Queue>} */
export const leaveQueue = () => request("DELETE", "/races/queue", undefined, {}, true);
/** @type {(query: Query) => Promise<Api.RankedPage<Api.RatingRow>>} */
export const ratings = (query) => get("/ratings", query);
/** @type {(playerId: number | string) => Promise<Api.GameRating[]>} */
export const playerRatings = (id) => list(`/players/${id}/ratings`);

/** @type {(credentials: object) => Promise<Identity>} */
export const register = (credentials) =>
  sendOrVerify(
    credentials,
    () => createPlayer(credentials),
    () => signIn(credentials),
  );

/**
 * @param {object} credentials A name and a password, a code, or a proof from elsewhere.
 * @param {boolean} handOver Whether a guest's groups and events pass to the account.
 * @returns {Promise<Identity & Api.WithRecoveryCode>}
 */
export function signIn(credentials, handOver = true) {
  const player = me();
  const guest_token = handOver && isGuest(player) ? player?.token : undefined;
  return post("/tokens", { ...credentials, guest_token });
}

/** A token that is already revoked needs no more. */
export const signOut = () => request("DELETE", "/me/tokens/current").catch(nullOn("invalid_token"));

/** @type {() => Promise<Api.Player>} */
export const account = () => get("/me");

/** My account as it is now. It may have been renamed by staff, or on another device. */
export async function refreshPlayer() {
  const [token, player] = [me()?.token, await account()];
  const known = me();
  const facts = /** @type {const} */ (["name", "guest", "roster"]);
  const hasChanged = facts.some((fact) => player[fact] !== (known?.[fact] ?? false));
  if (known && known.token === token && hasChanged) become({ ...known, ...player });
  return player;
}

/**
 * If a change has gone through, its password is the current one, and making it again is harmless.
 * @param {{name?: string, password?: string, current_password?: string}} changes
 * @returns {Promise<Api.Player & Api.WithRecoveryCode>}
 */
export const changeAccount = (changes) =>
  sendOrVerify(
    changes,
    () => request("PATCH", "/me", changes),
    () => request("PATCH", "/me", { ...changes, current_password: changes.password }),
  );

/** @type {() => Promise<null>} */
export const deleteAccount = () => request("DELETE", "/me");
/** @type {() => Promise<{results: Api.Token[], recovery_code_until: string | null}>} */
export const tokens = () => get("/me/tokens");
/** @type {(label: string, scope: string) => Promise<Api.Token & {token: string}>} */
export const createToken = (label, scope) => post("/me/tokens", { label, scope });
/** @type {(wanted: {kind: "device" | "recovery"}) => Promise<Api.SignInCode>} */
export const createCode = (wanted) => post("/me/codes", wanted);
/** @type {(id: number) => Promise<null>} */
export const revokeToken = (id) => request("DELETE", `/me/tokens/${id}`);
