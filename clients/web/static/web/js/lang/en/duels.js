export default {
  duel: "Duel",
  duels: "Duels",
  "duels.about":
    "Finish a game and press Share. A friend opens the link at any time and plays the same deal, with no sign-up.",
  "duels.all": "All my duels",
  "duels.older": "Earlier duels",

  "duel.share": "I left {score}. Your turn.",
  "duel.offer": " left {score}. Your turn.",
  "duel.ranked":
    "The lower score wins. This is today’s deal, so your one ranked game on it counts, whether you have played it yet or not.",
  "duel.late":
    "The lower score wins. This deal’s day is over: unless you played it then, your game is practice, and stays out of your tally.",
  "duel.practice":
    "You get the same cards, one try and no hints. The lower score wins. You need no account.",
  "duel.wrongLink": "There is no such duel. Check that the link is whole.",
  "duel.playToday": "Play today’s deals",

  "duel.myTurn": "Your turn",
  "duel.theirTurn": "Waiting for your rival",
  "duel.checking": "Checking your game…",
  "duel.won": "You won",
  "duel.lost": "You lost",
  "duel.drawn": "A draw",
  "duel.void": "No result",
  "duel.voidWhy": "It was not played in time, or its games have been voided.",
  "duel.forfeit": "Forfeit",
  "duel.tally": "Your tally: won {won}, lost {lost}, drawn {drawn}",
  "duel.outsideTally": "This one was played after the deal’s day, so it is not in your tally.",
  "duel.sealed": "You can see each other’s moves once the deal closes: {when}.",
  "duel.until": "Open until {when}.",
  "duel.compare": "Both games side by side",
  "duel.toRematch": "Go to the rematch",

  "error.duel_expired": "This link has expired: one lasts 30 days. Ask for a new one.",
  "error.duel_full": "This link is full: one serves 50 friends. Ask for a new one.",
  "error.duel_withdrawn": "This link’s game no longer counts.",
  "error.duel_open": "This duel is not decided yet.",
  "error.own_duel": "This is your own link. Send it to a friend.",
  "error.not_first_game":
    "You have already had a hint or another game on this deal, so you cannot duel on it.",
  "error.rival_gone": "Your rival no longer plays in this league.",
  "error.hidden_player": "You are hidden from the boards, so you cannot duel.",
};
