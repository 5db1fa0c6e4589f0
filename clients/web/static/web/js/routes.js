/** Each page is fetched when it is first needed. `urls.py` lists the same addresses. */

/** @type {import("./core/router.js").Routes} */
export const ROUTES = {
  "/": async () => (await import("./pages/today.js")).todayPage,
  "/day/:date": async () => (await import("./pages/archive.js")).dayPage,
  "/play/:challenge": async () => (await import("./pages/game.js")).enterChallenge,
  "/game/:attempt": async () => (await import("./pages/game.js")).gamePage,
  "/game/:attempt/solution": async () => (await import("./pages/replay.js")).practiceSolutionPage,
  "/result/:submission": async () => (await import("./pages/result.js")).resultPage,
  "/replay/:submission": async () => (await import("./pages/replay.js")).replayPage,
  "/solution/:challenge": async () => (await import("./pages/replay.js")).solutionPage,
  "/board": async () => (await import("./pages/board.js")).boardPage,
  "/board/:challenge": async () => (await import("./pages/board.js")).boardPage,
  "/standings": async () => (await import("./pages/standings.js")).standingsPage,
  "/archive": async () => (await import("./pages/archive.js")).archivePage,
  "/practice": async () => (await import("./pages/practice.js")).practicePage,
  "/practice/:ruleset/:number": async () => (await import("./pages/game.js")).enterNumberedDeal,
  "/rules": async () => (await import("./pages/rules.js")).rulesPage,
  "/tutorial/:game": async () => (await import("./pages/tutorial.js")).tutorialPage,
  "/players/:player": async () => (await import("./pages/profile.js")).profilePage,
  "/groups": async () => (await import("./pages/groups.js")).groupsPage,
  "/groups/:group": async () => (await import("./pages/group.js")).groupPage,
  "/join": async () => (await import("./pages/groups.js")).joinPage,
  "/account": async () => (await import("./pages/account.js")).accountPage,
  "/race/:race": async () => (await import("./pages/race.js")).racePage,
  "/races/quick": async () => (await import("./pages/quick-race.js")).quickRacePage,
  "/ratings": async () => (await import("./pages/ratings.js")).ratingsPage,
};
