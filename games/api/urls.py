from django.urls import path

from games.api import challenges

urlpatterns = [
    path("rulesets", challenges.RulesetsView.as_view()),
    path("calendar", challenges.CalendarView.as_view()),
    path("challenges", challenges.ChallengesView.as_view()),
    path("challenges/<slug:id>", challenges.ChallengeView.as_view()),
    path("challenges/<slug:id>/solution", challenges.SolutionView.as_view()),
]
