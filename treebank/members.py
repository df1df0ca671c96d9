"""Who belongs to a project, and in what role."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from treebank.errors import InvalidInput
from treebank.models import Membership, Project, Role
from treebank.projects import require_role


@transaction.atomic
def set_role(*, project: Project, username: str, role: Role, user: User | None) -> Membership:
    """Add an existing account to the project, or change its role there."""
    require_role(user, project, Role.MANAGER)
    member = User.objects.filter(username=username).first()
    if member is None:
        message = _("There is no account named “{name}”. A superuser can make one.")
        raise InvalidInput(message.format(name=username))
    if role != Role.MANAGER:
        _keep_a_manager(project, leaving=member)
    membership, _created = project.memberships.update_or_create(
        user=member, defaults={"role": role}
    )
    return membership


@transaction.atomic
def remove(*, membership: Membership, user: User | None) -> None:
    """Take away a member's access. Their trees stay."""
    require_role(user, membership.project, Role.MANAGER)
    _keep_a_manager(membership.project, leaving=membership.user)
    membership.delete()


def _keep_a_manager(project: Project, leaving: User) -> None:
    # Locked, so that two managers who step down at once cannot each count on the other.
    managers = project.memberships.select_for_update().filter(role=Role.MANAGER)
    if list(managers.values_list("user", flat=True)) == [leaving.pk]:
        raise InvalidInput(_("A project needs a manager. Name another one first."))
