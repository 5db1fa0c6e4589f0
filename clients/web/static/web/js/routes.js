/** Each page is fetched when it is first needed. `urls.py` lists the same addresses. */

import { useRest } from "./core/resources.js";

/** These need no more words or styles than the first load has. */
const FIRST = ["/", "/play/:challenge", "/game/:attempt", "/practice/:ruleset/:number"];

/** @type {import("./core/router.js").Routes} */
const PAGES = {
  "/": async () => (await import("./pages/today.js")).todayPage,
  "/day/:date": async () => (await import("./pages/archive.js")).dayPage,
  "/play/:challenge": async () => (await import("./pages/game.js")).enterChallenge,
  "/game/:attempt": async () => (await import("./pages/game.js")).gamePage,
  "/game/:attempt/solution": async () => (await import("./pages/replay.js")).practiceSolutionPage,
  "/result/:submission": async () => (await import("./pages/result.js")).resultPage,
  "/replay/:submission": async () => (await import("./pages/replay.js")).replayPage,
  "/compare/:submission": async () => (await import("./pages/compare.js")).comparePage,
  "/solution/:challenge": async () => (await import("./pages/replay.js")).solutionPage,
  "/board": async () => (await import("./pages/board.js")).boardPage,
  "/board/:challenge": async () => (await import("./pages/board.js")).boardPage,
  "/standings": async () => (await import("./pages/standings.js")).standingsPage,
  "/teams": async () => (await import("./pages/teams.js")).teamsPage,
  "/archive": async () => (await import("./pages/archive.js")).archivePage,
  "/practice": async () => (await import("./pages/practice.js")).practicePage,
  "/practice/games": async () => (await import("./pages/practice.js")).myGamesPage,
  "/practice/:ruleset/:number": async () => (await import("./pages/game.js")).enterNumberedDeal,
  "/puzzles": async () => (await import("./pages/puzzles.js")).puzzlesPage,
  "/puzzles/daily/:number": async () => (await import("./pages/puzzles.js")).enterDailyPuzzle,
  "/progress": async () => (await import("./pages/progress.js")).progressPage,
  "/rules": async () => (await import("./pages/rules.js")).rulesPage,
  "/tutorial/:game": async () => (await import("./pages/tutorial.js")).tutorialPage,
  "/players/:player": async () => (await import("./pages/profile.js")).profilePage,
  "/compete": async () => (await import("./pages/compete.js")).competePage,
  "/division": async () => (await import("./pages/division.js")).myDivisionPage,
  "/divisions/:number": async () => (await import("./pages/division.js")).divisionPage,
  "/groups": async () => (await import("./pages/groups.js")).groupsPage,
  "/groups/:group": async () => (await import("./pages/group.js")).groupPage,
  "/join": async () => (await import("./pages/groups.js")).joinPage,
  "/account": async () => (await import("./pages/account.js")).accountPage,
  "/e": async () => (await import("./pages/join-event.js")).joinEventPage,
  "/events": async () => (await import("./pages/events.js")).eventsPage,
  "/events/new": async () => (await import("./pages/events.js")).newEventPage,
  "/events/:event": async () => (await import("./pages/event.js")).eventPage,
  "/events/:event/edit": async () => (await import("./pages/events.js")).editEventPage,
  "/events/:event/screen": async () => (await import("./pages/event-screen.js")).eventScreenPage,
  "/events/:event/sheet": async () => (await import("./pages/event-sheet.js")).eventSheetPage,
  "/race/:race": async () => (await import("./pages/race.js")).racePage,
  "/races/quick": async () => (await import("./pages/quick-race.js")).quickRacePage,
  "/cups": async () => (await import("./pages/cups.js")).cupsPage,
  "/cups/:cup": async () => (await import("./pages/cups.js")).cupPage,
  "/cups/:cup/screen": async () => (await import("./pages/cups.js")).cupScreenPage,
  "/certificates": async () => (await import("./pages/certificates.js")).certificatesPage,
  "/d": async () => (await import("./pages/duel.js")).duelLinkPage,
  "/duels": async () => (await import("./pages/duel.js")).duelsPage,
  "/duels/:match": async () => (await import("./pages/duel.js")).duelPage,
  "/ratings": async () => (await import("./pages/ratings.js")).ratingsPage,
  "/seasons": async () => (await import("./pages/seasons.js")).seasonsPage,
  "/seasons/:season/sheet": async () => (await import("./pages/seasons.js")).seasonSheetPage,
  "/welcome": async () => (await import("./pages/welcome.js")).welcomePage,
  "/install": async () => (await import("./pages/install.js")).installPage,
  "/signin": async () => (await import("./pages/sign-in.js")).signInPage,
  "/recover": async () => (await import("./pages/sign-in.js")).recoverPage,
};

export const ROUTES = Object.fromEntries(
  Object.entries(PAGES).map(([address, load]) => [
    address,
    FIRST.includes(address) ? load : async () => (await Promise.all([load(), useRest()]))[0],
  ]),
);
