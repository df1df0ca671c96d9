"""Layers of a project as CoNLL: one stream, or a folder with a file for each document."""

from treebank.exporting.folder import export_folder
from treebank.exporting.stream import FORMATS, LAYERS, Export, export

__all__ = ["FORMATS", "LAYERS", "Export", "export", "export_folder"]
