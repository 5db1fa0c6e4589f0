export default {
  "teams.team": "Team",
  "teams.members": "Members",
  "teams.mine": "your team",
  "teams.none": "The organiser has not made any teams yet.",
  "teams.empty": "No team has members in this period.",
  "teams.playsFor": "You play for {team}.",
  "teams.moves": "From tomorrow you play for {team}.",
  "teams.leaves": "From tomorrow you are in no team.",
  "teams.rule":
    "On each match day, a team’s members are put in order of their points on that day’s match deals, and whoever did not play has 0. The team scores the mean of the better half, rounded up to whole members. So a larger team gains nothing by its size.",
  "teams.eventRule":
    "The mean of each team’s better half. A member who did not play has every deal untouched.",
};
