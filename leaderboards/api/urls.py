from django.urls import path

from leaderboards.api import boards, exports, profiles, submissions

urlpatterns = [
    path("challenges/<slug:id>/leaderboard", boards.BoardView.as_view()),
    path("challenges/<slug:id>/leaderboard.csv", exports.BoardFileView.as_view()),
    path("challenges/<slug:id>/export", exports.ExportView.as_view()),
    path("submissions/<int:id>", submissions.SubmissionView.as_view()),
    path("submissions/<int:id>/review", submissions.ReviewView.as_view()),
    path("submissions/<int:id>/replay", submissions.ReplayView.as_view()),
    path("results.csv", exports.ResultsCsvView.as_view()),
    path("results.jsonl", exports.ResultsLinesView.as_view()),
    path("seasons", boards.SeasonsView.as_view()),
    path("standings", boards.StandingsView.as_view()),
    path("standings/rulesets", boards.PlayedRulesetsView.as_view()),
    path("standings.csv", exports.StandingsFileView.as_view()),
    path("players/<int:id>", profiles.ProfileView.as_view()),
    path("players/<int:id>/results", profiles.HistoryView.as_view()),
]
