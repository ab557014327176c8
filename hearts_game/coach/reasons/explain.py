"""Splits the gap between two choices into what makes it up, and explains the largest part that it can."""

from collections import Counter
from collections.abc import Callable

from hearts_env import Table
from hearts_env.cards import JACK, card_name, card_names
from hearts_env.options import CARD_VALUES
from hearts_game.coach.reasons.lines import Contrast, Reason, odds
from hearts_game.coach.reasons.penalties import Damage
from hearts_game.positions.hands import YOU
from hearts_game.text.words import SEATS

_LEAST_PART = 0.25  # of the loss, for a part of it to be given as the reason
_LEAST_GAP = 0.02  # between two chances that are quoted
_CONCEDED = 0.4  # of the bonus: two rivals pay it too, and the player is spared the usual points

_Part = tuple[float, Reason | None]  # the points that it accounts for, and what can be said of it


def explain(contrast: Contrast, loss: float) -> Reason | None:
    """Say why the worse choice loses so many points. A reason with no cause gives only figures."""
    values = CARD_VALUES[contrast.view.rules.deck]
    queen, hearts = Damage(contrast, queen=True), Damage(contrast, queen=False)
    damages = [(queen.size * values.queen * (queen.size >= _LEAST_GAP), queen), (hearts.size, hearts)]
    damages = [(points, damage) for points, damage in damages if points >= max(_LEAST_PART * loss, 0.1)]
    moon_missed = _moon_missed(contrast, values.moon)
    parts = [
        *((points, damage.reason()) for points, damage in damages),
        _moon_left_open(contrast, values.moon),
        moon_missed,
        _jack(contrast, -values.jack),
        _no_trick(contrast, -values.no_trick),
    ]
    if any(contrast.view.scores) or contrast.worse.share(lambda hand: hand.game_over):
        own = contrast.worse.mean(_own_points) - contrast.better.mean(_own_points)
        # A moon that wins the game is the cause, and the win only its effect.
        parts.append((loss - own - moon_missed[0], _game(contrast)))
    named = [(points, reason) for points, reason in parts if reason and points >= _LEAST_PART * loss]
    if named:
        return max(named)[1]
    return max(damages, key=lambda part: part[0])[1].bare() if damages else None


def _own_points(hand: Table) -> int:
    return hand.points[YOU]


def _gap(worse: float, better: float) -> float:
    return worse - better if worse - better >= _LEAST_GAP else 0.0


def _named(contrast: Contrast) -> tuple[str, str]:
    """Name what the worse choice does, and the better one."""
    verb = "Passing " * contrast.view.passing
    return verb + card_names(contrast.spent), verb + card_names(contrast.kept)


def _moon_left_open(contrast: Contrast, bonus: int) -> _Part:
    shooters = Counter(hand.shooter for hand in contrast.worse.hands if hand.shooter)
    worse, better = contrast.shares(lambda hand: hand.shooter)
    if not _gap(worse, better):
        return 0.0, None
    who = SEATS[next(iter(shooters))] if len(shooters) == 1 else "somebody"
    text = f"{_opening(contrast)}: {who} shoots it {odds(worse, better)}"
    return (worse - better) * bonus * _CONCEDED, Reason("moon left open", text)


def _opening(contrast: Contrast) -> str:
    """Say how the better choice stops the moons that the worse one allows, if it is mostly in one way."""
    pairs = enumerate(zip(contrast.worse.hands, contrast.better.hands, strict=True))
    stopped = {deal for deal, (worse, better) in pairs if worse.shooter and not better.shooter}
    stops = list(
        {haul.deal: haul for haul in reversed(contrast.better.hauls) if haul.deal in stopped}.values()
    )
    worse_name, better_name = _named(contrast)
    if 2 * sum(haul.now for haul in stops) > len(stopped):
        return f"{better_name} takes a point now, where {worse_name} leaves the moon open"
    for card in contrast.spent:
        if 2 * sum(haul.card == card for haul in stops) > len(stopped):
            return f"{card_name(card)} is your stopper, and without it the moon is open"
    return f"{worse_name} leaves the moon open"


def _moon_missed(contrast: Contrast, bonus: int) -> _Part:
    worse, better = contrast.shares(lambda hand: hand.shooter == YOU)
    text = f"{_named(contrast)[1]} plays for the moon: you shoot it {odds(better, worse)}"
    return _gap(better, worse) * bonus, Reason("moon missed", text)


def _jack(contrast: Contrast, bonus: int) -> _Part:
    worse, better = contrast.shares(lambda hand: JACK in hand.taken[YOU])
    deed = f"{_named(contrast)[1]} plays for J♦"
    if contrast.kept == [JACK] and not contrast.view.passing:
        deed = "This is the time to play J♦"
    text = f"{deed}: you win it {odds(better, worse)}"
    return _gap(better, worse) * bonus * contrast.view.rules.jack_of_diamonds, Reason("jack", text)


def _no_trick(contrast: Contrast, bonus: int) -> _Part:
    worse, better = contrast.shares(lambda hand: not hand.taken[YOU] and hand.shooter is None)
    text = f"{_named(contrast)[1]} plays for the bonus: you take no trick {odds(better, worse)}"
    return _gap(better, worse) * bonus * contrast.view.rules.no_trick_bonus, Reason("no-trick bonus", text)


def _game(contrast: Contrast) -> Reason | None:
    """Explain what the totals make of the choice: the game ending, or points going to the wrong seat."""
    worse_name, better_name = _named(contrast)
    lost, won = contrast.game_ends(won=False), contrast.game_ends(won=True)
    if _gap(*lost) > max(_gap(*reversed(won)), 2 * _LEAST_GAP):
        ends = [hand for hand in contrast.worse.hands if hand.game_over and YOU not in hand.winners]
        out = {hand.scores.index(max(hand.scores)) for hand in ends}
        who = "a rival" if len(out) > 1 else "you" if out == {YOU} else SEATS[min(out)]
        if len(out) > 1 and YOU in out:
            return Reason("game lost", f"{worse_name} lets the game end with you behind {odds(*lost)}")
        return Reason("game lost", f"{worse_name} puts {who} out while you are behind {odds(*lost)}")
    if _gap(*reversed(won)) > 2 * _LEAST_GAP:
        return Reason("game won", f"{better_name} ends the game with you ahead {odds(*reversed(won))}")
    totals = contrast.view.scores
    rival = min((1, 2, 3), key=totals.__getitem__)
    points: Callable[[Table], int] = lambda hand: hand.points[rival]  # noqa: E731
    if (more := contrast.better.mean(points) - contrast.worse.mean(points)) < 0.25:
        return None
    standing = "who is winning" if totals[rival] < totals[YOU] else "your nearest rival"
    return Reason("wrong target", f"{better_name} puts {more:.1f} more points on {SEATS[rival]}, {standing}")
