from django.urls import path

from league.api import views

urlpatterns = [
    path("league", views.LeagueView.as_view()),
    path("league/logo", views.LogoView.as_view()),
    path("feed", views.FeedView.as_view()),
]
