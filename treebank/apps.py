from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class TreebankConfig(AppConfig):
    name = "treebank"

    def ready(self) -> None:
        from treebank.models import triggers

        pre_migrate.connect(triggers.drop_before_migrations, sender=self)
        post_migrate.connect(triggers.install, sender=self)
