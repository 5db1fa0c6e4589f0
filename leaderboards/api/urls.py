from django.urls import path

from leaderboards.api import boards, exports, me, play, profiles, submissions

urlpatterns = [
    path("challenges/<slug:id>/leaderboard", boards.BoardView.as_view()),
    path("attempts/<uuid:id>/moves", play.MovesView.as_view()),
    path("attempts/<uuid:id>/finish", play.FinishView.as_view()),
    path("challenges/<slug:id>/attempts", play.EnterView.as_view()),
    path("challenges/<slug:id>/submissions", play.TranscriptView.as_view()),
    path("challenges/<slug:id>/leaderboard.csv", exports.BoardFileView.as_view()),
    path("challenges/<slug:id>/export", exports.ExportView.as_view()),
    path("submissions/<int:id>", submissions.SubmissionView.as_view()),
    path("submissions/<int:id>/review", submissions.ReviewView.as_view()),
    path("submissions/<int:id>/replay", submissions.ReplayView.as_view()),
    path("standings", boards.StandingsView.as_view()),
    path("standings.csv", exports.StandingsFileView.as_view()),
    path("players/<int:id>", profiles.ProfileView.as_view()),
    path("players/<int:id>/results", profiles.HistoryView.as_view()),
    path("me", me.MeView.as_view()),
    path("me/data", me.MyDataView.as_view()),
]
