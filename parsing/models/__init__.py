from parsing.models.candidates import LabelCandidates
from parsing.models.grammar_version import GrammarVersion
from parsing.models.model_version import ActiveModel, ModelVersion

__all__ = ["ActiveModel", "GrammarVersion", "LabelCandidates", "ModelVersion"]
