from typing import Self

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1, _("viewer")
    ANNOTATOR = 2, _("annotator")
    CURATOR = 3, _("curator")
    MANAGER = 4, _("manager")


class ProjectQuerySet(models.QuerySet["Project"]):
    def visible_to(self, user: User | AnonymousUser, role: Role = Role.VIEWER) -> Self:
        """The projects where `user` has at least `role`. Every other access rule builds on this."""
        if not user.is_active:
            return self.none()
        if user.is_superuser:
            return self.all()
        return self.filter(memberships__user=user, memberships__role__gte=role)


class Project(models.Model):
    name = models.SlugField(_("name"), max_length=100, unique=True, allow_unicode=True)
    language = models.CharField(_("language"), max_length=35, blank=True)
    description = models.TextField(_("description"), blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    objects = ProjectQuerySet.as_manager()

    class Meta:
        verbose_name = _("project")
        ordering = ["name"]
        constraints = [models.CheckConstraint(name="project_is_named", condition=~Q(name=""))]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(_("role"), choices=Role, default=Role.ANNOTATOR)

    class Meta:
        verbose_name = _("member")
        constraints = [
            models.UniqueConstraint(name="one_role_a_project", fields=["project", "user"]),
            models.CheckConstraint(name="role_is_known", condition=Q(role__in=Role.values)),
        ]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"
