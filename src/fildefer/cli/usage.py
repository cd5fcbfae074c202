"""Usage: the help, and a mistyped command line as a refusal of one sentence in the user's language."""

import difflib
import re
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from fildefer.core.errors import BadInput, excerpt


class _PlainHelp:
    """Keeps Python's types, such as `<bool>` and `<int>`, out of the help."""

    def get_params(self, context: Any) -> list[Any]:
        parameters: list[Any] = super().get_params(context)  # type: ignore[misc]
        for parameter in parameters:
            takes_value = not isinstance(parameter, TyperArgument) and not parameter.is_flag
            shown = (parameter.metavar or parameter.name.upper()) if takes_value else None
            parameter.display_type_rich = lambda ctx, shown=shown: shown
        return parameters


class Command(_PlainHelp, TyperCommand):
    pass


class Group(_PlainHelp, TyperGroup):
    pass


def refusal_for(error: typer.TyperException) -> BadInput:
    """Typer keeps its kinds of error private, so they are told apart by what they hold."""
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "fildefer"
    message = error.message
    if parameter := getattr(error, "param", None):
        is_flag = parameter.opts[0].startswith("-")
        name = parameter.opts[0] if is_flag else parameter.metavar
        if not message:
            return BadInput("usage_missing", name=name, command=command)
        if context and _is_from_environment(context, parameter):
            name = parameter.envvar
        if getattr(parameter, "is_flag", False):
            return BadInput("usage_boolean", name=name)
        # Every other value is read as text but the numbers.
        return BadInput("usage_integer" if "integer" in message else "usage_number", name=name)
    if flag := getattr(error, "option_name", None):
        if not hasattr(error, "possibilities"):
            return BadInput("usage_needs_value" if "requires" in message else "usage_no_value", name=flag)
        flags = [name for known in context.command.params for name in known.opts] if context else []
        if near := difflib.get_close_matches(flag, [name for name in flags if name.startswith("--")], 1, 0.8):
            return BadInput("usage_misspelt_flag", name=excerpt(flag), near=near[0])
        return BadInput("usage_unknown_flag", name=excerpt(flag), command=command)
    if context and (commands := sorted(getattr(context.command, "commands", ()))):
        return BadInput("usage_command", command=command, known=commands)
    if extra := re.search(r"extra argument\S* \((.*)\)", message):
        return BadInput("usage_extra", text=excerpt(extra[1]), command=command)
    return BadInput("usage_other", reason=excerpt(message, 200).rstrip("."), command=command)


def _is_from_environment(context: Any, parameter: Any) -> bool:
    source = context.get_parameter_source(parameter.name)
    return source is not None and source.name == "ENVIRONMENT"
