"""Write docs/reference from the command's help and the public docstrings, after a change to either.

python scripts/write_reference.py
"""

import inspect
import pkgutil
import re
import textwrap
from collections.abc import Iterator
from enum import EnumType
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

import typer

import subsumo
from subsumo import cli, errors, progress

FOLDER = Path(__file__).parents[1] / "docs/reference"
NOTICE = "`scripts/write_reference.py` writes this page from {}. Change those, and not this file."

_SECTION = re.compile(r"^(Args|Attributes|Returns|Yields|Raises|Example):\n((?:    .*\n|\n)+)", re.MULTILINE)
_ENTRY = re.compile(r"^([*\w]+): ", re.MULTILINE)


def pages() -> dict[str, str]:
    """The text of each file in `FOLDER`."""
    blocks = {"commands.md": commands_page(), "python.md": python_page()}
    return {name: "\n\n".join(filter(None, page)) + "\n" for name, page in blocks.items()}


def commands_page() -> Iterator[str]:
    root = typer.main.get_command(cli.app)
    commands = {name: command for name, command in _commands(root, "subsumo") if not hasattr(command, "commands")}
    yield "# Commands"
    yield NOTICE.format("the commands' help texts")
    yield "`subsumo --version` shows the version, and every command takes `--help`."
    summaries = [[_link(name, name), (command.help or "").split("\n\n")[0]] for name, command in commands.items()]
    yield _table(["Command", "What it does"], summaries)
    for name, command in commands.items():
        parameters = [parameter for parameter in command.params if not getattr(parameter, "hidden", False)]
        arguments = [_spelling(p, command) for p in parameters if p.param_type_name == "argument"]
        yield f"## {name}"
        yield inspect.cleandoc(command.help or "")
        yield f"```\n{' '.join([name, '[OPTIONS]', *arguments])}\n```"
        rows = [[f"`{_spelling(p, command)}`", _default(p), p.help or ""] for p in parameters]
        yield _table(["Argument or option", "Default", "Meaning"], rows)


def _commands(command: Any, name: str) -> Iterator[tuple[str, Any]]:
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from _commands(child, f"{name} {word}")


def _spelling(parameter: Any, command: Any) -> str:
    if parameter.param_type_name == "argument":
        return parameter.metavar or parameter.name.upper()
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    choices = "|".join(_choices(inspect.signature(command.callback).parameters[parameter.name].annotation))
    return flags if parameter.is_flag else f"{flags} {parameter.metavar or choices or parameter.name.upper()}"


def _choices(annotation: Any) -> list[str]:
    """The values of any enum in an annotation. Typer's own record of them differs from version to version."""
    if isinstance(annotation, EnumType):
        return [member.value for member in annotation]
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def _default(parameter: Any) -> str:
    if parameter.required:
        return "required"
    return "" if parameter.default is False or parameter.default in (None, "") else f"`{parameter.default}`"


def public_modules() -> list[ModuleType]:
    """`subsumo`, its packages that have an `__all__`, and `subsumo.progress`."""
    names = [found.name for found in pkgutil.iter_modules(subsumo.__path__, "subsumo.") if found.ispkg]
    return [subsumo, *(module for module in map(import_module, names) if hasattr(module, "__all__")), progress]


def public_objects() -> dict[str, Any]:
    """Each public function and class, by the first name under which it is exported."""
    names: dict[Any, str] = {}
    for module in public_modules():
        defined = [name for name, value in vars(module).items() if _module_of(value) == module.__name__]
        exported = [(name, getattr(module, name)) for name in getattr(module, "__all__", defined)]
        for name, value in exported:
            is_alias = name != getattr(value, "__name__", "") and any(v is value and n != name for n, v in exported)
            if _is_ours(value) and callable(value) and not is_alias and not name.startswith("_"):
                names.setdefault(value, f"{module.__name__}.{name}")
    return {name: value for value, name in names.items()}


def bases(value: Any) -> list[type]:
    """A class and those of its ancestors that are Subsumo's. A function has none."""
    return list(filter(_is_ours, getattr(value, "__mro__", ())))


def members(kind: type) -> dict[str, Any]:
    """The public methods and properties that a class itself defines."""
    own = {name: getattr(value, "__func__", value) for name, value in vars(kind).items() if not name.startswith("_")}
    return {name: value for name, value in own.items() if inspect.isfunction(value) or is_property(value)}


def is_property(value: Any) -> bool:
    return isinstance(value, property | cached_property)


def parameters(value: Any) -> list[inspect.Parameter]:
    """The parameters that a caller may give."""
    if inspect.isclass(value) and issubclass(value, BaseException):
        return []
    every = inspect.signature(value).parameters.values()
    return [parameter for parameter in every if parameter.name not in ("self", "cls") and parameter.name[0] != "_"]


def python_page() -> Iterator[str]:
    public = public_objects()
    names = {value: name for name, value in public.items()}
    inherited = dict.fromkeys(base for value in names for base in bases(value) if base not in names)
    names |= {base: f"{base.__module__}.{base.__name__}" for base in inherited}
    yield "# Python"
    yield NOTICE.format("the docstrings")
    yield (
        "The tests run every example. Each assumes `import subsumo` and the names of the module that it is written in, "
        "such as the name that it describes, `np` for NumPy and `Path`."
    )
    by_module = {
        module: [name for name in public if name.rpartition(".")[0] == module.__name__] for module in public_modules()
    }
    index = [
        [f"`{module.__name__}`", ", ".join(_link(name.rpartition(".")[2], name) for name in own)]
        for module, own in by_module.items()
    ]
    yield _table(["Module", "Names"], index)
    for module, own in by_module.items():
        yield f"## {module.__name__}"
        yield inspect.cleandoc(module.__doc__ or "").split("\n\n")[0]
        for name in own:
            yield from _described(public[name], names)
    yield "## Base classes"
    yield "The classes above inherit these arguments and methods. Do not import these classes, as they may move."
    for base in inherited:
        yield from _described(base, names)
    yield "## Errors"
    yield "These are in `subsumo.errors`."
    kinds = [kind for kind in vars(errors).values() if inspect.isclass(kind) and issubclass(kind, Exception)]
    rows = [[f"`{k.__name__}`", ", ".join(f"`{b.__name__}`" for b in k.__bases__), _summary(k)] for k in kinds]
    yield _table(["Class", "Is a", "Meaning"], rows)


def _described(value: Any, names: dict[Any, str]) -> Iterator[str]:
    yield f"### {names[value]}"
    yield _signature(value.__name__, value)
    if ancestors := bases(value)[1:]:
        yield f"Inherits from {', '.join(_link(base.__name__, names[base]) for base in ancestors)}."
    # A dataclass without a docstring is given its signature as one.
    yield "" if (value.__doc__ or "").startswith(f"{value.__name__}(") else _markdown(value.__doc__)
    for name, member in members(value).items() if inspect.isclass(value) else ():
        if member.__doc__:
            yield f"#### {value.__name__}.{name}"
            yield "" if is_property(member) else _signature(name, member)
            yield _markdown(member.__doc__)


def _signature(name: str, value: Any) -> str:
    """Without annotations, which each version of Python prints differently."""
    bare = inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters(value)])
    call = textwrap.fill(f"{name}{bare}", 100, subsequent_indent="    ", break_on_hyphens=False)
    return f"```python\n{call}\n```"


def _markdown(docstring: str | None) -> str:
    def section(found: re.Match[str]) -> str:
        title, body = found[1], textwrap.dedent(found[2]).strip()
        if title == "Example":
            return f"```pycon\n{body}\n```\n\n"
        if _ENTRY.match(body):
            return f"**{title}**\n\n" + _ENTRY.sub(r"- `\1`: ", body) + "\n\n"
        return f"**{title}:** {body}\n\n"

    return _SECTION.sub(section, inspect.cleandoc(docstring or "") + "\n").strip()


def _summary(value: Any) -> str:
    return value.__doc__.split("\n")[0]


def _module_of(value: Any) -> str:
    return getattr(value, "__module__", "")


def _is_ours(value: Any) -> bool:
    return _module_of(value).startswith("subsumo.")


def _link(text: str, heading: str) -> str:
    return f"[`{text}`](#{heading.lower().replace('.', '').replace(' ', '-')})"


def _table(header: list[str], rows: list[list[str]]) -> str:
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
