"""A release's interface as plain data, and what a later one may not change in it.

To record a release, run this file with that release installed:

    python tests/support/interface.py > tests/released/COMMIT.json
"""

import inspect
import json
import pkgutil
from importlib import import_module

import typer

import subsumo

# Of these, arguments and members are recorded too. Of any other module, the functions and classes that it defines.
DOCUMENTED = ["", ".articles", ".entities", ".embeddings", ".batch", ".text", ".errors", ".records", ".progress"]
ALSO_DOCUMENTED = ["subsumo.analysis:Analyzer"]


def public_names(module):
    if hasattr(module, "__all__"):
        return sorted(module.__all__)
    own = (name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__)
    return sorted(name for name in own if not name.startswith("_"))


def parameters(function):
    """Each parameter as [name, kind, default], where a required one has the default None."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return []
    return [
        [name, parameter.kind.name, None if parameter.default is parameter.empty else repr(parameter.default)]
        for name, parameter in signature.parameters.items()
    ]


def members(value):
    """The parameters of a function, or of a class and each of its public members."""
    found = {"": parameters(value)}
    if inspect.isclass(value):
        own = [kind for kind in value.__mro__ if kind.__module__.startswith("subsumo")]
        names = {name for kind in own for name in vars(kind) if not name.startswith("_") or name == "__call__"}
        found |= {name: parameters(getattr(value, name)) for name in sorted(names)}
    return found


def resolve(path):
    module, name = path.split(":")
    return getattr(import_module(module), name)


def commands(command=None, path="subsumo"):
    """Each command's flags and arguments, as [spellings, whether it is required, default]."""
    command = command or typer.main.get_command(import_module("subsumo.cli").app)
    found = {
        path: [
            [[*p.opts, *p.secondary_opts] if p.param_type_name == "option" else [], p.required, str(p.default)]
            for p in command.params
        ]
    }
    for name, child in getattr(command, "commands", {}).items():
        found |= commands(child, f"{path} {name}")
    return found


def routes():
    """Each route, and the fields of each body that the API takes or gives."""
    web, limits = import_module("subsumo.web.app"), resolve("subsumo.web.limits:Limits")()
    registry = resolve("subsumo.web.shelf:Shelf")()
    app, api = web.create_app(registry, limits), import_module("subsumo.web.api").routes(registry, limits)
    listed = [route for route in (*app.routes, *api.routes) if hasattr(route, "methods")]
    schemas = app.openapi()
    return {
        "paths": sorted({f"{method} {route.path}" for route in listed for method in route.methods}),
        "bodies": {name: sorted(body.get("properties", ())) for name, body in schemas["components"]["schemas"].items()},
    }


def record():
    names = [info.name for info in pkgutil.walk_packages(subsumo.__path__, "subsumo.") if "__main__" not in info.name]
    modules = {name: public_names(import_module(name)) for name in ["subsumo", *names]}
    documented = [f"subsumo{module}:{name}" for module in DOCUMENTED for name in modules[f"subsumo{module}"]]
    callables = [path for path in [*documented, *ALSO_DOCUMENTED] if callable(resolve(path))]
    signatures = {path: members(resolve(path)) for path in callables}
    return {"modules": modules, "signatures": signatures, "commands": commands(), "routes": routes()}


def broken_calls(released, current):
    """Why a call that suited the `released` parameters might not suit the `current` ones."""
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(current)}
    for place, (name, kind, default) in enumerate(released):
        if name not in by_name:
            yield f"{name} is gone"
            continue
        new_place, new_kind, new_default = by_name[name]
        if kind != "KEYWORD_ONLY" and (new_place, new_kind) != (place, kind):
            yield f"{name} has moved"
        if default is not None and new_default != default and default != "<factory>":
            yield f"{name} has another default"
    known = {name for name, _, _ in released}
    for name, kind, default in current:
        if name not in known and default is None and not kind.startswith("VAR_"):
            yield f"{name} is new and required"


if __name__ == "__main__":
    sections = (
        f"{json.dumps(section)}: {{\n"
        + ",\n".join(f" {json.dumps(k)}: {json.dumps(v)}" for k, v in rows.items())
        + "\n}"
        for section, rows in record().items()
    )
    print("{" + ",\n".join(sections) + "}")
