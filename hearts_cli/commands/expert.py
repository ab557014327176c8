"""`hearts expert`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_cli.commands.train import INTERRUPTED
from hearts_cli.console import fail, say, shell_quote
from hearts_cli.extras import require_train_extra

if TYPE_CHECKING:
    from hearts_training.runs.status import Listeners


def expert(
    policy: Annotated[str, typer.Argument(metavar="POLICY", help="A .onnx file, a run folder or a level.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write, which is then a bot.")],
    hands: Annotated[
        int,
        typer.Option(
            metavar="N", help="How many hands the belief network learns from. The other stages scale with it."
        ),
    ] = 500_000,
    seed: Annotated[
        int, typer.Option(metavar="N", help="Fixes the hands and the networks' first weights.")
    ] = 1,
) -> None:
    """Make a searching bot from a policy, as Expert was made from Hard.

    It gets a small, fast policy for its rollouts, and beliefs about the hidden cards that fit the policy's
    play. That takes about an hour. After a Ctrl-C, the same command goes on.
    """
    require_train_extra("expert")
    from hearts_agents.loading import load_policy
    from hearts_agents.names import LATEST_POLICY, parse_bot
    from hearts_env.files import user_path

    policy, out = policy.strip(), user_path(out)
    load_policy(policy)  # a typo should not wait for torch to load
    if (out / LATEST_POLICY).exists() or (out / "checkpoint.safetensors").exists():
        fail(f"{out} is a run folder, whose name already stands for its policy; try --out {out / 'expert'}")

    from hearts_training.search_models.expert import make_expert

    try:
        is_new = make_expert(policy, out, hands, seed, _stage)
    except KeyboardInterrupt:
        say("Stopped. Run the same command again to go on.")
        raise typer.Exit(INTERRUPTED) from None
    bot = shell_quote(out if parse_bot(out).is_folder else f"./{out}")  # a folder may share a level's name
    say(f"Wrote {out}." if is_new else f"{out} already holds this expert.")
    say(f"Measure it:       hearts eval {bot} {shell_quote(policy)} --deals 100")
    say(f"Play against it:  hearts play --level {bot}")


@contextlib.contextmanager
def _stage(title: str) -> Iterator["Listeners"]:
    from hearts_cli.training.status_display import StatusDisplay

    say(f"{title}.")
    with StatusDisplay() as display:
        yield display.listeners(say)
