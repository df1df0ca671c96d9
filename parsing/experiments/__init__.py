"""The paper's experiments, on any trees. Nothing here needs Django."""
