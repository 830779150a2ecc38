"""The one family of errors that Subsumo raises on purpose. The command prints them without a traceback."""

import importlib.util

from subsumo.messages import Message


class SubsumoError(Exception):
    """The base of every error that the user can put right. The message says how.

    Its one argument is a `Message`, whose `code` a program can compare.

    Example:
        >>> try:
        ...     subsumo.analyze(" ")
        ... except subsumo.SubsumoError as error:
        ...     print(type(error).__name__, error.args[0].code)
        NoTextError no_text
    """


class InputError(SubsumoError, ValueError):
    """A file, row or text that cannot be used."""


class NoTextError(InputError):
    """A document with nothing to read."""


class LanguageError(InputError):
    """Text in a language that the model did not learn."""


class UnreachableError(InputError):
    """A file that the system could not read, whatever is in it."""


class UnreadFormatError(InputError):
    """A file in a format that must be converted first."""


class LimitError(InputError):
    """Input past a stated limit."""


class OptionError(SubsumoError, ValueError):
    """An option with a value that it cannot take."""


class OutputError(SubsumoError):
    """A result that could not be written."""


class ModelError(SubsumoError):
    """A model that is missing, untrained or of the wrong kind."""


class DamagedModelError(ModelError):
    """A model folder whose files are incomplete or altered."""


class ModelTooNewError(ModelError):
    """A model written by a later release."""


class PrecedentsError(SubsumoError):
    """An index of decided cases that is missing or cannot be used."""


class DamagedIndexError(PrecedentsError):
    """An index that is cut short or altered."""


class IndexTooNewError(PrecedentsError):
    """An index written by a later release."""


class ClusterError(SubsumoError):
    """A scheduler that cannot be reached, or workers that cannot do the job."""


class MissingExtraError(SubsumoError, ImportError):
    """A task that needs an optional dependency."""


class SubsumoWarning(UserWarning):
    """Something was skipped or ignored, and the work went on."""


def require_extra(extra: str, task: str, *modules: str) -> None:
    """Fail before any work starts unless `modules`, which `extra` installs, are present."""
    if missing := [module for module in modules if importlib.util.find_spec(module) is None]:
        raise MissingExtraError(Message("missing_extra", task=task, missing=" and ".join(missing), extra=extra))
