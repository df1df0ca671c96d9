"""Plain text as paragraphs, sentences, tokens and words."""
