"""What a page draws and says. It is all made from one seat's state and events, so it holds no hidden card."""

from hearts_env import Rules, View
from hearts_env.cards import QUEEN
from hearts_env.position.legality import why_illegal
from hearts_env.position.public import Trick
from hearts_game.coach.reading import rivals_moon
from hearts_game.faces.web.protocol import Json
from hearts_game.positions.hands import game_ended, place
from hearts_game.positions.knowledge import cards_held, point_cards
from hearts_game.storage.settings import Settings
from hearts_game.table import events
from hearts_game.text import reading, words
from hearts_game.text.titles import rules_in_brief, rules_title
from hearts_game.text.words import Names


def picture(state: events.SeatState, names: Names) -> Json:
    """Describe the felt. Whatever comes in fours is by seat, and a hand of None is face down."""
    view, seat = state.view, state.view.seat
    rules, tricks = view.rules, view.tricks
    has_passed = view.passing and not state.choosing_pass
    hand = [card for card in view.hand if not (has_passed and card in state.chosen)]
    fresh = () if any(play.seat == seat for play in view.plays) else view.received
    forbidden = (card for card in hand if card not in view.legal) if state.your_turn else ()
    return {
        "seat": seat,
        "names": list(names),
        "hand_number": view.hand_number,
        "hands": [hand if other == seat else None for other in range(4)],
        "held": cards_held(view),
        "forbidden": {card: words.sentence(why_illegal(view, card)) for card in forbidden},
        "passing": _passing(state) if view.passing else None,
        "received": fresh,
        "trick": view.trick,
        "last_trick": _trick(tricks[-1], rules, names) if tricks else None,
        "waiting_for": state.waiting_for,
        "scores": view.scores,
        "points": view.points,
        "hearts_broken": view.hearts_broken,
        "status": words.PASSES[view.pass_offset] if view.passing else words.hearts_state(view),
        "news": words.received(view, names) if fresh else "",
        "finish": words.sentence(words.finish_offer(view, names)) if state.can_finish else "",
        "ending": _ending(view, names) if view.hand_over else None,
    }


def told(event: events.Event, view: View, names: Names) -> Json:
    """Add what a screen reader says, and the name of a sound."""
    said, sound = "", ""
    match event:
        case events.Dealt():
            said, sound = f"Hand {view.hand_number + 1} is dealt.", "deal"
        case events.Passed(seat) if seat == view.seat:
            said, sound = "You have passed.", "pass"
        case events.PassReceived():
            sound = "pass"
        case events.CardPlayed(seat, card, led):
            said, sound = words.card_played(seat, card, names, led=led), "queen" if card == QUEEN else "card"
        case events.TrickTaken(plays, winner):
            said, sound = words.trick_taken(Trick(plays, winner), view.rules, names), "trick"
        case events.TakenBack():
            said = "Your move is taken back."
        case events.HandOver() if event.ends_game and place(view, view.seat) == 1:
            sound = "win"
        case events.HandOver() if event.shooter is not None:
            sound = "moon"
    return event.to_dict() | {"said": said, "sound": sound}


def moon_warning(view: View, names: Names, settings: Settings) -> Json | None:
    if (threat := rivals_moon(view)) is None:
        return None
    return {"seat": threat.seat, "said": reading.moon(threat, names, count=settings.hand_scores)}


def rules_sentence(rules: Rules) -> str:
    return f"{rules_title(rules)} rules: {rules_in_brief(rules)}."


def _passing(state: events.SeatState) -> Json:
    view = state.view
    return {
        "to": (view.seat + view.pass_offset) % 4,
        "label": words.PASSES[view.pass_offset],
        "choosing": state.choosing_pass,
        "chosen": state.chosen if state.choosing_pass else (),
    }


def _trick(trick: Trick, rules: Rules, names: Names) -> Json:
    return {"plays": trick.plays, "winner": trick.winner, "said": words.trick_taken(trick, rules, names)}


def _ending(view: View, names: Names) -> Json:
    moon, outcome, ends_game = words.moon(view, names), words.outcome(view, names), game_ended(view)
    if ends_game:
        headline, detail = outcome, f"{moon} {words.final_place(view, view.seat)}"
    else:
        headline = moon or f"Hand {view.hand_number + 1} is over"
        detail = f"You scored {words.counted(view.points[view.seat], 'point')}. {outcome}"
    return {
        "headline": headline,
        "detail": detail.strip(),
        "point_cards": [point_cards(cards, view.rules) for cards in view.taken],
        "places": [place(view, seat) for seat in range(4)],
        "shooter": view.shooter,
        "ends_game": ends_game,
    }
