"""The page where a grammar is written or uploaded."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from parsing import grammar_versions
from parsing.admin.grammars import GrammarSection, changes
from parsing.errors import GrammarError
from parsing.grammar import starters
from parsing.grammar_versions import StaleGrammar, tidied
from treebank.admin.pages import FormPage, IdField
from treebank.errors import InvalidInput
from treebank.models import Role


class GrammarForm(forms.Form):
    text = forms.CharField(required=False, strip=False)
    file = forms.FileField(label=_("Or take the text of a file"), required=False)
    encoding = forms.CharField(label=_("Encoding"), initial="utf-8", max_length=40, required=False)
    # The newest written version when the page was drawn.
    replaces = IdField(required=False)


class GrammarEditor(FormPage, GrammarSection):
    """Starts from the version `?parent=`, from the grammar `?starter=`, or from nothing."""

    template_name = "parsing/grammar_editor.html"
    needs = Role.CURATOR
    form_class = GrammarForm
    fault: GrammarError | None = None

    def admit(self) -> None:
        super().admit()
        self.parent, starter = self.named_in_query("parent"), self.request.GET.get("starter")
        self.newest = grammar_versions.newest_written(self.project)
        if self.parent:
            self.title = _("Edit grammar {number}").format(number=self.parent.number)
            self.start = self.parent.text
        else:
            self.title = _("Write a grammar")
            self.start = starters.text(starter) if starter else ""

    def get_initial(self) -> dict[str, Any]:
        return {"text": self.start, "replaces": self.newest and self.newest.pk}

    def get_form(self, form_class: Any = None) -> Any:
        self.form = super().get_form(form_class)
        self.text, self.replaces = self.form["text"].value() or "", self.form["replaces"].value()
        return self.form

    def submit(self, values: dict[str, Any]) -> HttpResponse:
        name = str(_("The grammar"))
        if file := values["file"]:
            if self.text.strip() and tidied(self.text) != tidied(self.start):
                message = _(
                    "A file would replace the text below. To take it, empty the text first."
                )
                raise InvalidInput(message)
            name = file.name
            # From here on the page shows the file's text, so that a fault in it can be mended.
            self.text = grammar_versions.text_of(file, name, values["encoding"] or "utf-8")
        try:
            version = grammar_versions.save(
                project=self.project,
                text=self.text,
                name=name,
                parent=self.parent or self._seen(values),
                replaces=values["replaces"],
                user=self.user,
            )
        except GrammarError as error:
            self.fault = error
            raise
        except StaleGrammar as error:
            return self._show_newer(error)
        message = _("Saved as grammar {number}.")
        if "use" in self.request.POST:
            grammar_versions.use(version=version, user=self.user)
            message = _("Saved as grammar {number}, which the project now parses with.")
        messages.success(self.request, message.format(number=version.number))
        return redirect(self.url("grammar-diff" if version.parent_id else "grammar", version.pk))

    def _seen(self, values: dict[str, Any]) -> Any:
        """A text that starts from no version follows the newest that its author saw."""
        return self.versions().filter(pk=values["replaces"] or 0).first()

    def _show_newer(self, error: StaleGrammar) -> HttpResponse:
        """The page comes back with the other person's changes, so a second save is a choice."""
        advice = _("Its changes are shown below. Add those that you want, and save again.")
        self.form.add_error(None, f"{error} {advice}")
        seen, self.replaces = self._seen(self.form.cleaned_data), error.newest.pk
        theirs = changes(seen or error.newest.parent, error.newest)
        context = self.get_context_data(form=self.form, newer=error.newest, **theirs)
        return self.render_to_response(context, status=409)

    def excerpt(self) -> tuple[str, str]:
        """The line of the fault, before its column and from there on."""
        assert self.fault
        line = [*tidied(self.text).split("\n"), ""][self.fault.line - 1]
        place = self.fault.column - 1
        return line[max(place - 80, 0) : place], line[place : place + 40] or " "
