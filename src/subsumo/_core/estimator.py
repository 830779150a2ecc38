"""Options as scikit-learn expects them, without importing it: that alone takes longer than analysing a case."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from subsumo.errors import OptionError
from subsumo.messages import Message


@dataclass(kw_only=True, eq=False)
class Estimator:
    """A subclass's fields are its options. What it learns goes in attributes that end with an underscore."""

    seed: int = 0

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(self)}

    def set_params(self, **options: Any) -> Self:
        if unknown := sorted(options.keys() - self.get_params().keys()):
            raise OptionError(
                Message(
                    "unknown_option", kind=type(self).__name__, unknown=unknown[0], options=", ".join(self.get_params())
                )
            )
        vars(self).update(options)
        return self

    @classmethod
    def with_stored(cls, options: dict[str, Any]) -> Self:
        """An untrained model with the options of a manifest, where tuples have become lists."""
        return cls().set_params(**{name: tuple(v) if isinstance(v, list) else v for name, v in options.items()})

    def clone(self) -> Self:
        """An untrained model with the same options."""
        return replace(self)

    def check_options(self) -> None:
        """Raise `OptionError` for the first option that is out of range. `fit` starts with this."""
        self._require("seed", 0 <= self.seed < 2**31, Message("rule.seed"))

    def _require(self, option: str, holds: bool, rule: str) -> None:
        if not holds:
            raise OptionError(
                Message("option_out_of_range", option=option, value=repr(getattr(self, option)), rule=rule)
            )

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        return Tags(None, TargetTags(required=False), input_tags=InputTags(two_d_array=False, string=True))
