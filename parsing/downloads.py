"""A lexicon or a tag table as an HTTP response, for the admin and the API alike."""

from django.http import HttpResponse

from parsing.models import Uploaded
from treebank.download import attachment


def download(version: Uploaded) -> HttpResponse:
    name = f"{version.project}.{version.kind}-{version.number}.tsv"
    return HttpResponse(
        version.text,
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": attachment(name)},
    )
