from django.urls import path

from accounts.api import me, sign_in, tokens

urlpatterns = [
    path("tokens", sign_in.SignInView.as_view()),
    path("me", me.MeView.as_view()),
    path("me/data", me.MyDataView.as_view()),
    path("me/codes", tokens.CodesView.as_view()),
    path("me/tokens", tokens.TokensView.as_view()),
    path("me/tokens/current", tokens.SignOutView.as_view()),
    path("me/tokens/<int:id>", tokens.TokenView.as_view()),
]
