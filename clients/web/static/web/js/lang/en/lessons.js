/** The tutorials. Only their page loads these. */
export default {
  "tutorial.step": "Step {step} of {steps}",
  "tutorial.follow": "For now, make the move that the lesson describes.",
  "lesson.accordion.1":
    "A stack can go on its left neighbour if the suit or the rank matches. Tap the queen of hearts, then the four of hearts.",
  "lesson.accordion.2":
    "The row has closed up. A stack can also jump to the third on its left. Send the seven of hearts over both queens, onto the seven of spades.",
  "lesson.accordion.3":
    "Order matters. Joining the queens now would leave a club beside a heart, and no move. First put the queen of hearts on the seven.",
  "lesson.accordion.4":
    "Now the queens match by rank. Put the queen of clubs on the queen of hearts.",
  "lesson.accordion.done":
    "One stack: that is a win! In a real deal the row winds back and forth, so follow the arrows.",
  "lesson.all-in-a-row.1":
    "Only uncovered cards can be taken, and the first can be any of them. Tap the three of hearts.",
  "lesson.all-in-a-row.2":
    "The next card must be one rank higher or lower. Suits do not matter. Take the two of clubs.",
  "lesson.all-in-a-row.3":
    "Each card that you take uncovers another. The ace is free now: take it.",
  "lesson.all-in-a-row.4": "Ace and king are neighbours. Cross over to the king of spades.",
  "lesson.all-in-a-row.5": "Carry on down to the queen of hearts.",
  "lesson.all-in-a-row.6": "You can turn around at any time. Go back up to the king of diamonds.",
  "lesson.all-in-a-row.done":
    "The table is clear: that is a win! A real deal has 52 cards, so look ahead.",
  "lesson.black-hole.1":
    "The ace of spades is in the hole. Take an uncovered card one rank above or below it, in any suit: the two of hearts.",
  "lesson.black-hole.2":
    "Two threes are free. Take the three of clubs, because it uncovers a card that you need.",
  "lesson.black-hole.3": "Now the four of diamonds.",
  "lesson.black-hole.4": "You can turn around at any time. Go back down to the three of spades.",
  "lesson.black-hole.5": "Down again, to the two of diamonds.",
  "lesson.black-hole.6": "Take the ace of hearts.",
  "lesson.black-hole.7": "Ace and king are neighbours. Cross over to the king of clubs.",
  "lesson.black-hole.done":
    "The hole has them all: that is a win! A real deal has 17 fans, so look ahead.",
  "lesson.golf.1":
    "Take an uncovered card one rank above or below the waste, in any suit. The waste shows a ten, so take the jack of hearts.",
  "lesson.golf.2": "Carry on up to the queen of spades.",
  "lesson.golf.3": "And on to the king of diamonds.",
  "lesson.golf.4":
    "In Golf an ace cannot follow a king, so nothing fits. Tap the stock to deal a new card. A deal cannot be undone.",
  "lesson.golf.5": "A three starts a new run. Take the two of hearts.",
  "lesson.golf.6": "Finish with the ace of clubs.",
  "lesson.golf.done":
    "The columns are clear: that is a win, however much stock is left! A real deal has seven columns and 16 cards in the stock.",
};
