from django.urls import path

from accounts.api import me, tokens

urlpatterns = [
    path("me", me.MeView.as_view()),
    path("me/data", me.MyDataView.as_view()),
    path("me/codes", tokens.CodesView.as_view()),
    path("me/tokens", tokens.TokensView.as_view()),
    path("me/tokens/current", tokens.SignOutView.as_view()),
    path("me/tokens/<int:id>", tokens.TokenView.as_view()),
]
