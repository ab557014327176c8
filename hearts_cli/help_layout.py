"""The help screens: commands in groups, and each value under its metavar alone.

Typer's Rich screens print a Python type beside every flag and argument, and have no setting against it. Its
plain screens do so only for arguments, and are laid out by the methods below.
"""

import itertools
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


class GroupedHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        shown: list[Any] = [command for command in self.commands.values() if not command.hidden]
        width = max(len(command.name) for command in shown)
        for title, commands in itertools.groupby(shown, lambda command: command.rich_help_panel):
            with formatter.section(title):
                formatter.write_dl([(each.name.ljust(width), each.help.splitlines()[0]) for each in commands])


class CommandHelp(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *map(_usage, self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = self._arguments()
        options = [param for param in self.get_params(ctx) if param not in arguments]
        if arguments:
            with formatter.section("Arguments"):
                formatter.write_dl([(argument.metavar, argument.help) for argument in arguments])
        with formatter.section("Options"):
            formatter.write_dl([option.get_help_record(ctx) for option in options])

    def _arguments(self) -> list[TyperArgument]:
        return [param for param in self.params if isinstance(param, TyperArgument)]


def _usage(argument: TyperArgument) -> str:
    name = f"{argument.metavar}" if argument.nargs == 1 else f"{argument.metavar}..."
    return name if argument.required else f"[{name}]"
