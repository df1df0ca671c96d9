import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("treebank", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="GrammarVersion",
            fields=[
                (
                    "resource_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="treebank.resource",
                    ),
                ),
                ("induced", models.BooleanField(verbose_name="induced")),
                ("text", models.TextField(verbose_name="text")),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="parsing.grammarversion",
                    ),
                ),
            ],
            options={
                "verbose_name": "grammar",
                "ordering": ["-pk"],
            },
            bases=("treebank.resource",),
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "resource_ptr",
                    models.OneToOneField(
                        auto_created=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                        to="treebank.resource",
                    ),
                ),
                ("weights", models.BinaryField()),
                ("labels", models.JSONField(default=list)),
                ("trained_on", models.JSONField()),
                ("sentences", models.PositiveIntegerField(verbose_name="training sentences")),
                ("words", models.PositiveIntegerField(verbose_name="training words")),
                ("scores", models.JSONField(blank=True, default=dict)),
                (
                    "grammar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="models",
                        to="parsing.grammarversion",
                    ),
                ),
            ],
            options={
                "verbose_name": "model",
                "ordering": ["-pk"],
                "base_manager_name": "objects",
            },
            bases=("treebank.resource",),
        ),
        migrations.CreateModel(
            name="ActiveModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moved_at", models.DateTimeField()),
                (
                    "moved_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="active_model",
                        to="treebank.project",
                    ),
                ),
                (
                    "model",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="activation",
                        to="parsing.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LabelCandidates",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                (
                    "change_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="candidates",
                        to="treebank.changeset",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="candidates",
                        to="treebank.sentenceversion",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="candidates",
                        to="parsing.modelversion",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "label candidates",
                "constraints": [
                    models.UniqueConstraint(fields=("version", "model"), name="one_candidate_list")
                ],
            },
        ),
        migrations.CreateModel(
            name="ParserSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "combine",
                    models.BooleanField(
                        default=True,
                        help_text="The written grammar outranks it.",
                        verbose_name="use the induced grammar too",
                    ),
                ),
                (
                    "strict",
                    models.BooleanField(
                        default=False,
                        help_text="No back-off: a sentence that the grammar refuses is left in fragments.",
                        verbose_name="strict mode",
                    ),
                ),
                (
                    "alpha",
                    models.FloatField(
                        default=0.006,
                        help_text="A word keeps the labels that have this share of its best one's probability.",
                        verbose_name="α",
                    ),
                ),
                (
                    "alpha_long",
                    models.FloatField(
                        blank=True,
                        help_text="If given, α rises in steps from under 10 words to this.",
                        null=True,
                        verbose_name="α past 50 words",
                    ),
                ),
                (
                    "keep",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Where an imported sentence has them, they are not predicted.",
                        verbose_name="columns to keep",
                    ),
                ),
                (
                    "classes_in_conllu",
                    models.BooleanField(
                        default=False, verbose_name="write classes to XPOS and anchors to MISC"
                    ),
                ),
                (
                    "grammar",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="parsing.grammarversion",
                        verbose_name="written grammar",
                    ),
                ),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parser_settings",
                        to="treebank.project",
                    ),
                ),
            ],
            options={
                "verbose_name": "parser settings",
                "verbose_name_plural": "parser settings",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("alpha__range", (0, 1)),
                            models.Q(
                                ("alpha_long", None), ("alpha_long__range", (0, 1)), _connector="OR"
                            ),
                        ),
                        name="alpha_is_a_share",
                    )
                ],
            },
        ),
    ]
