"""Options as scikit-learn expects them, without importing it: that alone takes longer than analysing a case."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from subsumo.errors import OptionError
from subsumo.messages import Message


@dataclass(kw_only=True, eq=False)
class Estimator:
    """A model's options, as scikit-learn expects them.

    A subclass's fields are its options. What it learns goes in attributes that end with an underscore.

    Args:
        seed: On one machine's CPU, the same seed and data give the same model.
    """

    seed: int = 0

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The model's options.

        Args:
            deep: Ignored. scikit-learn passes it.

        Returns:
            Each option's value, by name.

        Example:
            >>> subsumo.load("legal-en").get_params()["width"]
            128
        """
        return {option.name: getattr(self, option.name) for option in fields(self)}

    def set_params(self, **options: Any) -> Self:
        """Change options in place. Their values are checked by `fit`.

        Args:
            **options: New values, by name. An unknown name raises `OptionError`.

        Returns:
            This model.

        Example:
            >>> from subsumo.entities import KNN
            >>> KNN().set_params(neighbours=5).neighbours
            5
        """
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
        """An untrained model with the options of a saved one.

        Args:
            options: The "options" of its manifest, where JSON has made lists of the tuples.

        Returns:
            The new model.

        Example:
            >>> from subsumo.articles import DPAM
            >>> DPAM.with_stored({"widths": [3, 4, 5]}).widths
            (3, 4, 5)
        """
        return cls().set_params(**{name: tuple(v) if isinstance(v, list) else v for name, v in options.items()})

    def clone(self) -> Self:
        """Copy the options, and nothing that was learned.

        Returns:
            An untrained model of the same class.

        Example:
            >>> subsumo.load("legal-en").clone()
            Distilled(...)
        """
        return replace(self)

    def check_options(self) -> None:
        """Raise `OptionError` for the first option that is out of range. `fit` starts with this.

        Example:
            >>> from subsumo.entities import KNN
            >>> KNN(neighbours=0).check_options()
            Traceback (most recent call last):
            subsumo.errors.OptionError: ...neighbours...
        """
        self._require("seed", 0 <= self.seed < 2**31, Message("rule.seed"))

    def _require(self, option: str, holds: bool, rule: str) -> None:
        if not holds:
            raise OptionError(
                Message("option_out_of_range", option=option, value=repr(getattr(self, option)), rule=rule)
            )

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        return Tags(None, TargetTags(required=False), input_tags=InputTags(two_d_array=False, string=True))
