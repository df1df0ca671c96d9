"""An app with a kind of job that tests can hold up, fail and kill, on real workers."""
