"""The Celery application. Its one task carries a job's id; the job table holds all the rest."""

from celery import Celery
from django.conf import settings

app = Celery("bosquet", include=["treebank.jobs.worker"], fixups=[])
app.conf.update(
    task_default_queue="bosquet",
    task_ignore_result=True,
    # A message that cannot be sent at once is sent later by an idle worker.
    task_publish_retry=False,
    broker_connection_timeout=4,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A worker answers nothing while it runs a job, which RabbitMQ would take for its death.
    broker_heartbeat=0,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
)
if settings.CELERY_BROKER_URL:
    app.conf.update(
        broker_url=settings.CELERY_BROKER_URL,
        broker_transport_options={"socket_connect_timeout": 4, "socket_timeout": 30},
    )
else:
    app.conf.update(broker_transport="treebank.jobs.embedded_queue:Transport")
