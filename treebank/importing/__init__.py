"""Files into the database: all of them or none, and again whenever they change."""

from treebank.importing.files import check_files, import_files

__all__ = ["check_files", "import_files"]
