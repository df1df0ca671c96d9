from treebank.site import settings
from treebank.site.settings import *  # noqa: F403

BOSQUET_APPS = ["tests.drills", *settings.BOSQUET_APPS]
INSTALLED_APPS = ["tests.drills", *settings.INSTALLED_APPS]
