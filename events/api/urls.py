from django.urls import path

from events.api import events, groups, hosting, races, results

urlpatterns = [
    path("events", events.EventsView.as_view()),
    path("events/join", events.JoinView.as_view()),
    path("events/preview", events.PreviewView.as_view()),
    path("events/<uuid:id>", events.OneEventView.as_view()),
    path("events/<uuid:id>/progress", events.ProgressView.as_view()),
    path("events/<uuid:id>/invitation", events.InvitationView.as_view()),
    path("events/<uuid:id>/leave", events.LeaveView.as_view()),
    path("events/<uuid:id>/start", hosting.StartView.as_view()),
    path("events/<uuid:id>/end", hosting.EndView.as_view()),
    path("events/<uuid:id>/extend", hosting.ExtendView.as_view()),
    path("events/<uuid:id>/cancel", hosting.CancelView.as_view()),
    path("events/<uuid:id>/entrants", hosting.EntrantsView.as_view()),
    path("events/<uuid:id>/entrants/<int:player_id>", hosting.EntrantView.as_view()),
    path("events/<uuid:id>/leaderboard", results.BoardView.as_view()),
    path("events/<uuid:id>/leaderboard.csv", results.BoardFileView.as_view()),
    path("events/<uuid:id>/export", results.ExportView.as_view()),
    path("events/<uuid:id>/practice", results.PracticeView.as_view()),
    path("events/<uuid:id>/rematch", races.RematchView.as_view()),
    path("groups/<uuid:id>/members/<int:player_id>", groups.MemberView.as_view()),
    path("races", races.RacesView.as_view()),
    path("races/queue", races.QueueView.as_view()),
    path("ratings", races.RatingsView.as_view()),
    path("players/<int:id>/events", results.PlayerEventsView.as_view()),
    path("players/<int:id>/ratings", races.PlayerRatingsView.as_view()),
]
