"""The sidebar, in the form that Unfold takes."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext_lazy as _

# The name of each section's first page, its title and its icon.
SECTIONS = [
    ("project", _("Overview"), "route"),
    ("sentences", _("Sentences"), "account_tree"),
    ("documents", _("Documents"), "description"),
    ("conflicts", _("Conflicts"), "difference"),
    ("jobs", _("Jobs"), "pending_actions"),
    ("models", _("Models"), "neurology"),
    ("crossvalidations", _("Cross-validation"), "monitoring"),
    ("grammars", _("Grammars"), "menu_book"),
    ("try", _("Try a sentence"), "science"),
    ("settings", _("Parser settings"), "tune"),
    ("members", _("Members"), "group"),
    ("download", _("Download"), "download"),
]


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    def item(name: str, title: Any, icon: str, *args: str) -> dict[str, Any]:
        link = reverse(name, args=args)
        leads_further = name not in ("admin:index", "project")
        active = link == here or (leads_further and here.startswith(link))
        return {"title": title, "icon": icon, "link": link, "active": active}

    here = escape_uri_path(request.path)
    groups: list[dict[str, Any]] = [{"items": [item("admin:index", _("Projects"), "home")]}]
    if request.resolver_match and (project := request.resolver_match.kwargs.get("name")):
        items = [item(*section, project) for section in SECTIONS]
        groups.append({"title": project, "separator": True, "items": items})
    items = [
        item("tokens", _("API tokens"), "key"),
        item("api:reference", _("API reference"), "api"),
    ]
    if request.user.is_superuser:
        items.append(item("admin:auth_user_changelist", _("Accounts"), "manage_accounts"))
    return [*groups, {"separator": True, "items": items}]
