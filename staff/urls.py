"""Every page of the admin, with who may open it."""

from functools import partial

from django.urls import path, register_converter

from cardrules.registry import RULESETS
from common.language import translate_lazy as _
from staff import converters
from staff.moderation.action_types import ACTION_TYPES
from staff.roles import Role
from staff.site import MenuItem, Page, StaffSite
from staff.views import (
    actions,
    cards,
    cups,
    deals,
    events,
    league,
    members,
    organising,
    people,
    plans,
    pool,
    results,
    schedule,
    server,
    setup,
    sign_in,
    team,
    teams,
    webhooks,
    your_site,
)

register_converter(converters.DayConverter, "day")
register_converter(converters.one_of(RULESETS), "ruleset")
register_converter(converters.one_of(ACTION_TYPES), "action_type")

CURATORS = (Role.CURATOR,)
MODERATORS = (Role.MODERATOR,)
BOTH = (*CURATORS, *MODERATORS)
ADMINS = (Role.ADMINISTRATOR,)

# The menu's sections.
_main = partial(MenuItem, "")
_curation = partial(MenuItem, _("Curation"))
_moderation = partial(MenuItem, _("Moderation"))
_league = partial(MenuItem, _("League"))

PAGES = [
    Page("", league.front_page, BOTH, _main(_("Today"), "today")),
    Page("calendar/", schedule.calendar, BOTH, _main(_("Calendar"), "calendar_month")),
    Page("events/", events.events, BOTH, _main(_("Events"), "trophy")),
    Page("events/<int:number>/", events.event, BOTH),
    Page("cups/", cups.cups, CURATORS, _main(_("Cups"), "account_tree")),
    Page("cups/<uuid:cup_id>/cancel/", cups.delete_cup, CURATORS),
    Page("log/", league.action_log, BOTH, _main(_("Log"), "history")),
    Page("team/", team.team, ADMINS, _main(_("Staff"), "badge")),
    Page("deals/<int:deal_id>/", deals.deal, BOTH),
    # Curation
    Page("calendar/<day:day>/<ruleset:ruleset>/", schedule.coming_day, CURATORS),
    Page("find/", pool.find_deals, CURATORS, _curation(_("Find deals"), "search")),
    Page("find/<int:search_id>/", pool.deal_search, CURATORS),
    Page("pool/", pool.deal_pool, CURATORS, _curation(_("Pool"), "stacks")),
    Page("enter/", deals.enter_deal, CURATORS, _curation(_("Enter a deal"), "edit_note")),
    Page("deals/<int:deal_id>/schedule/", deals.schedule_deal, CURATORS),
    Page("plans/", plans.import_plan, CURATORS, _curation(_("Import a plan"), "upload")),
    Page("plans/<int:plan_id>/", plans.plan, CURATORS),
    Page("rulesets/", schedule.rulesets, CURATORS, _curation(_("Rulesets"), "tune")),
    Page("events/new/", events.new_event, CURATORS),
    Page("events/<int:number>/edit/", events.edit_event, CURATORS),
    # Moderation
    Page("queue/", results.queue, MODERATORS, _moderation(_("Queue"), "flag")),
    Page("results/", results.results, MODERATORS, _moderation(_("Results"), "fact_check")),
    Page("results/<int:result_id>/", results.result, MODERATORS),
    Page("boards/<day:day>/<ruleset:ruleset>/", results.board, MODERATORS),
    Page("rounds/<int:challenge_id>/", results.round_board, MODERATORS),
    Page("players/", people.players, MODERATORS, _moderation(_("Players"), "group")),
    Page("players/<int:player_id>/", people.player, MODERATORS),
    Page("players/<int:player_id>/reset/", members.reset_link, MODERATORS),
    Page("players/<int:player_id>/delete/", people.delete_member, ADMINS),
    Page("moderate/<action_type:action_type>/<int:target_id>/", actions.moderate, MODERATORS),
    Page("moderate/<action_type:action_type>/day/<day:day>/", actions.moderate_day, MODERATORS),
    Page("log/<int:action_id>/undo/", actions.undo_action, MODERATORS),
    # The league
    Page("league/", organising.identity, ADMINS, _league(_("League"), "palette")),
    Page("members/", members.members, ADMINS, _league(_("Members"), "group_add")),
    Page("members/invitation/", members.invitation_sheet, ADMINS),
    Page("members/roster/", members.import_roster, ADMINS),
    Page("members/cards/", cards.cards, ADMINS),
    Page("sign-in/", sign_in.sign_in, ADMINS, _league(_("Other accounts"), "login")),
    Page("teams/", teams.teams, ADMINS, _league(_("Teams"), "groups")),
    Page("teams/<int:team_id>/", teams.one_team, ADMINS),
    Page("seasons/", organising.seasons, ADMINS, _league(_("Seasons"), "event")),
    Page("seasons/<int:season_id>/", organising.season, ADMINS),
    Page("next-steps/", setup.next_steps, ADMINS),
    Page("site/", your_site.your_site, ADMINS, _league(_("Your site"), "web")),
    Page("webhooks/", webhooks.webhooks, ADMINS, _league(_("Webhooks"), "webhook")),
    Page("webhooks/new/", webhooks.new_webhook, ADMINS),
    Page("webhooks/<int:webhook_id>/", webhooks.webhook, ADMINS),
    Page("webhooks/<int:webhook_id>/edit/", webhooks.edit_webhook, ADMINS),
    Page("webhooks/<int:webhook_id>/delete/", webhooks.delete_webhook, ADMINS),
    Page("server/", server.this_server, ADMINS, _league(_("This server"), "dns")),
]

urlpatterns = [path("", StaffSite(PAGES).urls)]
