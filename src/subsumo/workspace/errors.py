"""What can go wrong with a workspace."""

from subsumo.errors import OutputError, SubsumoError


class WorkspaceError(SubsumoError):
    """A folder that cannot be used as a workspace."""


class NotSavedError(WorkspaceError, OutputError):
    """A change that the disk did not take. What was saved before is unharmed."""


class ConflictError(WorkspaceError):
    """A change to a case that someone else has changed since it was read."""


class GoneError(WorkspaceError):
    """A case, statute, precedent or model that the workspace does not have."""
