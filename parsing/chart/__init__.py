"""The CKY chart for categorial dependency grammar, and what is read from it."""
