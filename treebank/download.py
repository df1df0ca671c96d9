"""An export as an HTTP response, for the admin and the API alike."""

import json
import re

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from treebank.exporting import Export


def download(exported: Export, source: str, trees: str) -> StreamingHttpResponse:
    """A file named for its `source`, a project or a document, and for whose `trees` it holds."""
    stem = re.sub(r"\.(conll[ux]?|txt)$", "", source)
    return StreamingHttpResponse(
        exported.chunks(),
        content_type="text/plain; charset=utf-8",
        headers={
            "Content-Disposition": attachment(f"{stem}.{trees}.{exported.format}"),
            "Bosquet-Notices": json.dumps(exported.notices),
        },
    )


def attachment(name: str) -> str:
    """A Content-Disposition whose file name holds no path, quote or control character."""
    return str(content_disposition_header(True, re.sub(r"[^\w.-]+", "_", name).lstrip(".")))
