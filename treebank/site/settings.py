import secrets
from pathlib import Path

import environ
import platformdirs

env = environ.Env()
HOME = Path(env.str("BOSQUET_HOME", default="") or platformdirs.user_data_dir("bosquet"))
HOME.mkdir(parents=True, exist_ok=True)
SECRET_KEY = secrets.token_urlsafe()
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "treebank",
    "parsing",
    "annotation",
]
DATABASES = {"default": env.db_url("DATABASE_URL", default=f"sqlite:///{HOME}/bosquet.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
