"""Categorial dependency grammars: their types, text, induction and automata."""
