from django.urls import path

from play.api import attempts, hints, transcripts

urlpatterns = [
    path("attempts/<uuid:id>/moves", attempts.MovesView.as_view()),
    path("attempts/<uuid:id>/undo", attempts.UndoView.as_view()),
    path("attempts/<uuid:id>/finish", attempts.FinishView.as_view()),
    path("attempts/<uuid:id>/hints", hints.AskForHintView.as_view()),
    path("attempts/<uuid:id>", attempts.AttemptView.as_view()),
    path("attempts", attempts.AttemptsView.as_view()),
    path("challenges/<slug:id>/attempts", attempts.EnterView.as_view()),
    path("challenges/<slug:id>/submissions", transcripts.TranscriptView.as_view()),
    path("hints/<int:id>", hints.HintView.as_view()),
]
