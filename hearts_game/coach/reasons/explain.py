"""Splits the gap between two choices into what makes it up, and explains the largest part that it can."""

from collections import Counter

from hearts_env import Table
from hearts_env.cards import JACK
from hearts_env.options import CARD_VALUES
from hearts_game.coach.reasons.paired import PairedLines
from hearts_game.coach.reasons.penalties import ExtraPenalties
from hearts_game.storage.verdicts import Reason

_LEAST_PART = 0.25  # of the loss, for a part of it to be given as the reason
_LEAST_GAP = 0.02  # between two chances that are quoted
_CONCEDED = 0.4  # of the bonus: two rivals pay it too, and the viewer is spared the usual points

_Part = tuple[float, Reason | None]  # the points that it accounts for, and what can be said of it


def explain(lines: PairedLines, loss: float) -> Reason | None:
    """Say why the worse choice loses so many points. A reason with no cause gives only figures."""
    rules, me = lines.view.rules, lines.view.seat
    values = CARD_VALUES[rules.deck]
    queen, hearts = ExtraPenalties(lines, queen=True), ExtraPenalties(lines, queen=False)
    extras = [(queen.size * values.queen if queen.size >= _LEAST_GAP else 0, queen), (hearts.size, hearts)]
    extras = [(points, extra) for points, extra in extras if points >= max(_LEAST_PART * loss, 0.1)]
    moon_missed = _missed(lines, "moon missed", values.moon, lines.shares(lambda hand: hand.shooter == me))
    parts = [(points, extra.reason()) for points, extra in extras]
    parts += [_moon_left_open(lines, values.moon), moon_missed]
    if rules.jack_of_diamonds:
        case = "now" if lines.kept == [JACK] and not lines.view.passing else ""
        jacks = lines.shares(lambda hand: JACK in hand.taken[me])
        parts.append(_missed(lines, "jack", -values.jack, jacks, case))
    if rules.no_trick_bonus:
        bonuses = lines.shares(lambda hand: not hand.taken[me] and hand.shooter is None)
        parts.append(_missed(lines, "no-trick bonus", -values.no_trick, bonuses))
    if any(lines.view.scores) or lines.worse.share(lambda hand: hand.game_over):
        own = lines.worse.mean_points(me) - lines.better.mean_points(me)
        # A moon that wins the game is the cause, and the win only its effect.
        parts.append((loss - own - moon_missed[0], _game_ending(lines) or _wrong_target(lines)))
    named = [(points, reason) for points, reason in parts if reason and points >= _LEAST_PART * loss]
    if named:
        return max(named, key=lambda part: (part[0], part[1].cause))[1]
    return max(extras, key=lambda part: part[0])[1].without_cause() if extras else None


def _gap(larger: float, smaller: float) -> float:
    return larger - smaller if larger - smaller >= _LEAST_GAP else 0.0


def _missed(
    lines: PairedLines, cause: str, bonus: int, chances: tuple[float, float], case: str = ""
) -> _Part:
    """Weigh a bonus that the better choice earns more often."""
    worse, better = chances
    return _gap(better, worse) * bonus, lines.reason(cause, case, cards=lines.kept, figures=(better, worse))


def _moon_left_open(lines: PairedLines, bonus: int) -> _Part:
    def conceded(hand: Table) -> bool:
        return hand.shooter not in (None, lines.view.seat)

    worse, better = lines.shares(conceded)
    if not _gap(worse, better):
        return 0.0, None
    shooters = Counter(hand.shooter for hand in lines.worse.hands if conceded(hand))
    pairs = enumerate(zip(lines.worse.hands, lines.better.hands, strict=True))
    stopped = {deal for deal, (one, other) in pairs if conceded(one) and not conceded(other)}
    stops = {trick.deal: trick for trick in reversed(lines.better.tricks) if trick.deal in stopped}.values()
    stoppers = [card for card in lines.spent if 2 * sum(trick.card == card for trick in stops) > len(stopped)]
    case, cards = "", lines.spent
    if 2 * sum(trick.now for trick in stops) > len(stopped):
        case = "point now"
    elif stoppers:
        case, cards = "stopper", stoppers[:1]
    seat = next(iter(shooters)) if len(shooters) == 1 else None
    reason = lines.reason(
        "moon left open", case, seat, cards=cards, others=lines.kept, figures=(worse, better)
    )
    return (worse - better) * bonus * _CONCEDED, reason


def _game_ending(lines: PairedLines) -> Reason | None:
    me, lost, won = lines.view.seat, lines.game_ends(won=False), lines.game_ends(won=True)[::-1]
    if _gap(*lost) > max(_gap(*won), 2 * _LEAST_GAP):
        ends = [hand for hand in lines.worse.hands if hand.game_over and me not in hand.winners]
        out = {hand.scores.index(max(hand.scores)) for hand in ends}
        if len(out) == 1:
            return lines.reason("game lost", "one seat", out.pop(), cards=lines.spent, figures=lost)
        return lines.reason(
            "game lost", "anybody" if me in out else "rivals", cards=lines.spent, figures=lost
        )
    return lines.reason("game won", cards=lines.kept, figures=won) if _gap(*won) > 2 * _LEAST_GAP else None


def _wrong_target(lines: PairedLines) -> Reason | None:
    me, totals = lines.view.seat, lines.view.scores
    rival = min(((me + place) % 4 for place in (1, 2, 3)), key=totals.__getitem__)
    better, worse = lines.better.mean_points(rival), lines.worse.mean_points(rival)
    if better - worse < 0.25:
        return None
    case = "winning" if totals[rival] < totals[me] else "nearest"
    return lines.reason("wrong target", case, rival, cards=lines.kept, figures=(better, worse))
