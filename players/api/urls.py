from django.urls import path

from players.api import accounts, groups, remembering

urlpatterns = [
    path("players", accounts.PlayersView.as_view()),
    path("tokens/remembered", remembering.RememberedView.as_view()),
    path("groups", groups.GroupsView.as_view()),
    path("groups/preview", groups.PreviewView.as_view()),
    path("groups/join", groups.JoinView.as_view()),
    path("groups/<uuid:id>", groups.GroupView.as_view()),
    path("groups/<uuid:id>/invite", groups.InviteView.as_view()),
]
