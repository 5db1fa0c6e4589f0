"""Every route under /api/v1. They are tried in order, so the busiest subjects come first."""

from django.urls import path
from django.views.decorators.clickjacking import xframe_options_deny
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

from api import (
    attempts,
    challenges,
    comparing,
    cups,
    divisions,
    duels,
    feed,
    groups,
    hints,
    identities,
    league,
    matches,
    me,
    players,
    progress,
    push,
    puzzles,
    races,
    remembering,
    shares,
    submissions,
    teams,
    today,
    tokens,
    trophies,
)
from api.boards import exports
from api.boards import views as boards
from api.events import results as event_results
from api.events import views as events
from api.live.views import not_a_socket

READS = ["get", "head"]  # else Allow lists OPTIONS, which is refused

docs = SpectacularSwaggerView.as_view(url_name="schema", http_method_names=READS)

urlpatterns = [
    # Boards
    path("challenges/<slug:id>/leaderboard", boards.BoardView.as_view()),
    path("seasons", boards.SeasonsView.as_view()),
    path("standings", boards.StandingsView.as_view()),
    path("standings/rulesets", boards.PlayedRulesetsView.as_view()),
    path("challenges/<slug:id>/leaderboard.csv", exports.BoardFileView.as_view()),
    path("challenges/<slug:id>/export", exports.ExportView.as_view()),
    path("results.csv", exports.ResultsCsvView.as_view()),
    path("results.jsonl", exports.ResultsLinesView.as_view()),
    path("standings.csv", exports.StandingsFileView.as_view()),
    # Playing
    path("attempts/<uuid:id>/steps", attempts.StepsView.as_view()),
    path("attempts/<uuid:id>/moves", attempts.MovesView.as_view()),
    path("attempts/<uuid:id>/undo", attempts.UndoView.as_view()),
    path("attempts/<uuid:id>/finish", attempts.FinishView.as_view()),
    path("attempts/<uuid:id>", attempts.AttemptView.as_view()),
    path("attempts", attempts.AttemptsView.as_view()),
    path("challenges/<slug:id>/attempts", attempts.EnterView.as_view()),
    path("attempts/<uuid:id>/hints", hints.AskForHintView.as_view()),
    path("hints/<int:id>", hints.HintView.as_view()),
    path("challenges/<slug:id>/submissions", submissions.TranscriptView.as_view()),
    path("submissions/<int:id>", submissions.SubmissionView.as_view()),
    path("submissions/<int:id>/review", submissions.ReviewView.as_view()),
    path("submissions/<int:id>/replay", submissions.ReplayView.as_view()),
    path("shares/<slug:key>", shares.SharedResultView.as_view()),
    # Challenges
    path("today", today.TodayView.as_view()),
    path("rulesets", challenges.RulesetsView.as_view()),
    path("calendar", challenges.CalendarView.as_view()),
    path("challenges", challenges.ChallengesView.as_view()),
    path("challenges/<slug:id>", challenges.ChallengeView.as_view()),
    path("challenges/<slug:id>/solution", challenges.SolutionView.as_view()),
    # Events
    path("events", events.EventsView.as_view()),
    path("events/join", events.JoinView.as_view()),
    path("events/preview", events.PreviewView.as_view()),
    path("events/<uuid:id>", events.OneEventView.as_view()),
    path("events/<uuid:id>/progress", events.ProgressView.as_view()),
    path("events/<uuid:id>/invitation", events.InvitationView.as_view()),
    path("events/<uuid:id>/leave", events.LeaveView.as_view()),
    path("events/<uuid:id>/start", events.StartView.as_view()),
    path("events/<uuid:id>/end", events.EndView.as_view()),
    path("events/<uuid:id>/extend", events.ExtendView.as_view()),
    path("events/<uuid:id>/cancel", events.CancelView.as_view()),
    path("events/<uuid:id>/entrants", events.EntrantsView.as_view()),
    path("events/<uuid:id>/entrants/<int:player_id>", events.EntrantView.as_view()),
    path("events/<uuid:id>/leaderboard", event_results.BoardView.as_view()),
    path("events/<uuid:id>/leaderboard.csv", event_results.BoardFileView.as_view()),
    path("events/<uuid:id>/export", event_results.ExportView.as_view()),
    path("events/<uuid:id>/practice", event_results.PracticeView.as_view()),
    path("players/<int:id>/events", event_results.PlayerEventsView.as_view()),
    # Races
    path("events/<uuid:id>/rematch", races.RematchView.as_view()),
    path("races", races.RacesView.as_view()),
    path("races/queue", races.QueueView.as_view()),
    path("ratings", races.RatingsView.as_view()),
    path("players/<int:id>/ratings", races.PlayerRatingsView.as_view()),
    # Matches
    path("matches/<int:id>", matches.MatchView.as_view()),
    path("me/matches", matches.MyMatchesView.as_view()),
    path("me/division", divisions.MyDivisionView.as_view()),
    path("divisions/<int:number>", divisions.DivisionView.as_view()),
    path("divisions/<int:number>/table.csv", divisions.DivisionFileView.as_view()),
    # Teams
    path("teams", teams.TeamsView.as_view()),
    path("teams/standings", teams.StandingsView.as_view()),
    path("teams/standings.csv", teams.StandingsFileView.as_view()),
    path("events/<uuid:id>/teams", teams.EventTeamsView.as_view()),
    path("events/<uuid:id>/teams.csv", teams.EventTeamsFileView.as_view()),
    # Cups and trophies
    path("cups", cups.CupsView.as_view()),
    path("cups/<uuid:id>", cups.OneCupView.as_view()),
    path("cups/<uuid:id>/matches.csv", cups.CupFileView.as_view()),
    path("trophies", trophies.TrophiesView.as_view()),
    path("players/<int:id>/trophies", trophies.PlayerTrophiesView.as_view()),
    # Duels
    path("duels", duels.DuelsView.as_view()),
    path("duels/preview", duels.PreviewView.as_view()),
    path("duels/join", duels.JoinView.as_view()),
    path("me/duels", duels.MyDuelsView.as_view()),
    path("matches/<int:id>/duel", duels.DuelView.as_view()),
    path("matches/<int:id>/turn", duels.TurnView.as_view()),
    path("matches/<int:id>/rematch", duels.RematchView.as_view()),
    # Training
    path("puzzles/next", puzzles.NextPuzzleView.as_view()),
    path("puzzles/daily", puzzles.DailyPuzzlesView.as_view()),
    path("puzzles/daily/<int:place>", puzzles.DailyPuzzleView.as_view()),
    path("me/puzzles", puzzles.MyPuzzlesView.as_view()),
    path("me/games", progress.MyGamesView.as_view()),
    path("me/progress", progress.MyProgressView.as_view()),
    path("submissions/<int:id>/rivals", comparing.RivalsView.as_view()),
    path("submissions/<int:id>/comparison", comparing.ComparisonView.as_view()),
    # Players and their accounts
    path("players", players.PlayersView.as_view()),
    path("players/<int:id>", players.ProfileView.as_view()),
    path("players/<int:id>/results", players.HistoryView.as_view()),
    path("me", me.MeView.as_view()),
    path("me/data", me.MyDataView.as_view()),
    path("me/push", push.PushView.as_view()),
    path("tokens", tokens.SignInView.as_view()),
    path("tokens/openid", identities.OpenIdView.as_view()),
    path("me/identities", identities.IdentitiesView.as_view()),
    path("me/identities/<int:id>", identities.IdentityView.as_view()),
    path("me/codes", tokens.CodesView.as_view()),
    path("me/tokens", tokens.TokensView.as_view()),
    path("me/tokens/current", tokens.SignOutView.as_view()),
    path("me/tokens/<int:id>", tokens.TokenView.as_view()),
    path("tokens/remembered", remembering.RememberedView.as_view()),
    # Groups
    path("groups/<uuid:id>/members/<int:player_id>", groups.MemberView.as_view()),
    path("groups", groups.GroupsView.as_view()),
    path("groups/preview", groups.PreviewView.as_view()),
    path("groups/join", groups.JoinView.as_view()),
    path("groups/<uuid:id>", groups.GroupView.as_view()),
    path("groups/<uuid:id>/invite", groups.InviteView.as_view()),
    # The league
    path("league", league.LeagueView.as_view()),
    path("league/logo", league.LogoView.as_view()),
    path("feed", feed.FeedView.as_view()),
    path("live", not_a_socket),
    path("schema", SpectacularJSONAPIView.as_view(http_method_names=READS), name="schema"),
    path("docs", xframe_options_deny(docs)),
]
