from django.urls import path

from training.api import comparing, history, puzzles

urlpatterns = [
    path("puzzles/next", puzzles.NextPuzzleView.as_view()),
    path("puzzles/daily", puzzles.DailyPuzzlesView.as_view()),
    path("puzzles/daily/<int:place>", puzzles.DailyPuzzleView.as_view()),
    path("me/puzzles", puzzles.MyPuzzlesView.as_view()),
    path("me/games", history.MyGamesView.as_view()),
    path("me/progress", history.MyProgressView.as_view()),
    path("submissions/<int:id>/rivals", comparing.RivalsView.as_view()),
    path("submissions/<int:id>/comparison", comparing.ComparisonView.as_view()),
]
