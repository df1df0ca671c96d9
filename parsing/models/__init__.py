from parsing.models.candidates import LabelCandidates
from parsing.models.grammar_version import GrammarVersion
from parsing.models.model_version import ActiveModel, ModelVersion
from parsing.models.parser_settings import ParserSettings

__all__ = ["ActiveModel", "GrammarVersion", "LabelCandidates", "ModelVersion", "ParserSettings"]
