from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from treebank import jobs
from treebank.api.base import Collection, InProject
from treebank.models import Job, Project


class JobSerializer(serializers.ModelSerializer[Job]):
    project = serializers.CharField()
    author = serializers.CharField(allow_null=True)

    class Meta:
        model = Job
        fields = [
            *("id", "project", "kind", "parameters", "author", "state", "step", "progress"),
            *("cancel_requested", "result", "error", "created_at", "finished_at"),
        ]


class JobFilter(InProject):
    class Meta:
        model = Job
        fields = ["kind", "state"]


class Jobs(Collection[Job]):
    """Imports, trainings and pre-annotations, newest first."""

    queryset = Job.objects.none()
    serializer_class = JobSerializer
    filterset_class = JobFilter

    def visible(self) -> QuerySet[Job]:
        return Job.objects.visible_to(self.user).select_related("project", "author")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Ask a job to stop. It leaves nothing half done."""
        jobs.cancel(job=self.get_object(), user=self.user)
        return Response(JobSerializer(self.get_object()).data)


def start(
    project: Project,
    kind: str,
    user: User,
    parameters: Mapping[str, Any] | None = None,
    files: Sequence[tuple[str, BinaryIO]] = (),
) -> Response:
    """Queue a job, and answer with where to follow it."""
    job = jobs.enqueue(
        project=project, kind=kind, parameters=dict(parameters or {}), user=user, files=files
    )
    location = reverse("api:job-detail", args=[job.pk])
    return Response(JobSerializer(job).data, 202, headers={"Location": location})
