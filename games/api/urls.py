from django.urls import path

from games.api import attempts, challenges, hints

urlpatterns = [
    path("rulesets", challenges.RulesetsView.as_view()),
    path("calendar", challenges.CalendarView.as_view()),
    path("challenges", challenges.ChallengesView.as_view()),
    path("challenges/<slug:id>", challenges.ChallengeView.as_view()),
    path("challenges/<slug:id>/solution", challenges.SolutionView.as_view()),
    path("attempts", attempts.AttemptsView.as_view()),
    path("attempts/<uuid:id>", attempts.AttemptView.as_view()),
    path("attempts/<uuid:id>/undo", attempts.UndoView.as_view()),
    path("attempts/<uuid:id>/hints", hints.AskForHintView.as_view()),
    path("hints/<int:id>", hints.HintView.as_view()),
]
