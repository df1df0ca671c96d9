"""The product's settings, in a home that is thrown away."""

import atexit
import os
import shutil
import tempfile

from tests.installation import on_redis

os.environ.update(on_redis())
os.environ["BOSQUET_HOME"] = tempfile.mkdtemp(prefix="bosquet-tests-")
atexit.register(shutil.rmtree, os.environ["BOSQUET_HOME"], ignore_errors=True)

from treebank.site.settings import *  # noqa: E402, F403
from treebank.site.settings import DATABASES, HOME  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since a database in memory has no WAL and would lock differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
# A thread of a test would leave its connection open, and the test database could not be dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would start by listing every static file.
WHITENOISE_AUTOREFRESH = True
