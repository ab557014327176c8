"""The sentence for each of the coach's reasons."""

from hearts_env.cards import QUEEN, SUIT_NAMES, card_names
from hearts_game.coach.reasons.shape import ENOUGH_GUARDS
from hearts_game.storage.verdicts import Reason
from hearts_game.text.words import Names, counted

_FIGURES_ALONE = "With {cards}, {you_take}"
_WINS_TRICK = "{cards} wins this trick with {penalty} in it{unless_sure}"
_QUEEN_FALLS = "Q♠ falls on {cards}{unless_sure}: {who}, still to play, {holds_it}"
_KEPT = ": kept, it later {costs} in {chance:.0%} of deals"
_SENTENCES = {  # by cause and case
    ("costly trick", ""): _WINS_TRICK,
    ("costly trick", "void"): _WINS_TRICK + ": {who} is out of {suit}",
    ("costly trick", "discard"): _WINS_TRICK + ": with {count_of_suit} out, somebody may discard",
    ("costly trick", "own queen"): "Q♠ wins its own trick{unless_sure}",
    ("queen's holder", ""): _QUEEN_FALLS,
    ("queen's holder", "void"): _QUEEN_FALLS + " and is out of {suit}",
    ("queen's holder", "maybe void"): _QUEEN_FALLS + " and may be out of {suit}",
    ("queen kept", ""): "This is the moment to be rid of Q♠: if it stays, {you_take}",
    ("queen kept", "pass"): "Keeping Q♠ {weak_guards}, {you_take}",
    ("queen passed", ""): "Q♠ is safer in your own hand, {guards}: once it is passed, {you_take}",
    ("spade guard", ""): "{cards} guards your {others}: without it, {you_take}",
    ("spade guard", "pass"): "{cards} guards any high spade passed to you: without it, {you_take}",
    ("high spade", ""): "{cards}, kept {weak_guards}, later catches Q♠ in {chance:.0%} of deals",
    ("high spade", "both"): "K♠ and A♠, kept {weak_guards}, later catch Q♠ in {chance:.0%} of deals",
    ("lead taken", "takes"): "{cards} takes the lead, and your own leads then cost you: {you_take}",
    ("lead taken", "keeps"): "{cards} keeps the lead, and your own leads then cost you: {you_take}",
    ("no way out", "takes"): "{cards} takes the lead with no way out: {you_take}",
    ("no way out", "keeps"): "{cards} keeps the lead with no way out: {you_take}",
    ("last exit", ""): "{cards} is your last exit: stuck on lead, {you_take}",
    ("exit spent", ""): "{cards} is one of only two exits: short of them on lead, {you_take}",
    ("void", ""): "{choice} makes a void in {suit}: without it, {you_take}",
    ("void", "for the queen"): "{choice} makes a void in {suit} to throw Q♠ on: without it, {you_take}",
    ("high card kept", ""): "{cards} is cheaper to play now" + _KEPT,
    ("high card kept", "pass"): "{cards} is a danger in this hand" + _KEPT,
    ("high card kept", "discard"): "{cards} is the card to throw" + _KEPT,
    ("high card kept", "ducks"): "{cards} ducks this trick" + _KEPT,
    ("high card kept", "ducks too"): "{cards} ducks this trick too" + _KEPT,
    ("high card kept", "wins anyway"): "You win this trick anyway, so spend {cards}" + _KEPT,
    ("low card spent", ""): "{cards} lets you duck in {suit} later: without it, {you_take}",
    ("risky suit", "lowers"): "{choice} lowers your {suit}, which win tricks later: otherwise {you_take}",
    ("risky suit", "shortens"): "{choice} shortens your {suit}, which win tricks later: otherwise {you_take}",
    (
        "smoking out",
        "",
    ): "{cards} smokes out Q♠, and you have no spade that can catch it: otherwise {you_take}",
    ("hearts broken", ""): "{cards} breaks hearts, which can then be led at you: {you_take}",
    ("card exposed", ""): "{choice} leaves your {others} exposed: it {costs} {odds}",
    ("forced lead", ""): "{choice} leaves you to lead {others} later: it {costs} {odds}",
    ("moon left open", ""): "{choice} leaves the moon open: {who} shoots it {odds}",
    (
        "moon left open",
        "point now",
    ): "{others} takes a point now, where {cards} leaves the moon open: {who} shoots it {odds}",
    (
        "moon left open",
        "stopper",
    ): "{cards} is your stopper, and without it the moon is open: {who} shoots it {odds}",
    ("moon missed", ""): "{choice} plays for the moon: you shoot it {odds}",
    ("jack", ""): "{choice} plays for J♦: you win it {odds}",
    ("jack", "now"): "This is the time to play J♦: you win it {odds}",
    ("no-trick bonus", ""): "{choice} plays for the bonus: you take no trick {odds}",
    ("game lost", "one seat"): "{choice} puts {who} out while you are behind {odds}",
    ("game lost", "rivals"): "{choice} puts a rival out while you are behind {odds}",
    ("game lost", "anybody"): "{choice} lets the game end with you behind {odds}",
    ("game won", ""): "{choice} ends the game with you ahead {odds}",
    ("wrong target", "winning"): "{choice} puts {gap:.1f} more points on {who}, who is winning",
    ("wrong target", "nearest"): "{choice} puts {gap:.1f} more points on {who}, your nearest rival",
}


def reason_text(reason: Reason, names: Names) -> str:
    first, second = reason.figures
    cards, suit, count = card_names(reason.cards), SUIT_NAMES[reason.suit], reason.count
    odds = f"in {first:.0%} of deals, against {second:.0%}"
    you_take, costs = f"you take {first:.1f} hearts from here, against {second:.1f}", "wins hearts"
    if reason.queen:
        you_take = f"you take Q♠ {odds}"
        costs = "wins its own trick" if reason.others == (QUEEN,) else "catches Q♠"
    guards = f"behind {counted(count, 'low spade')}" if count else "without a guard"
    sentence = _SENTENCES.get((reason.cause, reason.case), _FIGURES_ALONE) + "."
    return sentence.format(
        cards=cards,
        choice=f"Passing {cards}" if reason.passing else cards,
        others=card_names(reason.others),
        who="somebody" if reason.place is None else ("you", *names.clockwise[1:])[reason.place],
        suit=suit,
        count_of_suit=counted(count, suit.removesuffix("s")),
        guards=guards,
        weak_guards=f"behind only {counted(count, 'low spade')}" if 0 < count < ENOUGH_GUARDS else guards,
        penalty="Q♠" if reason.queen else "hearts",
        chance=reason.chance,
        unless_sure=f" in {reason.chance:.0%} of deals" if reason.chance < 0.995 else "",
        holds_it="holds it" if first > 0.995 else f"holds it in {first:.0%}",
        odds=odds,
        gap=first - second,
        you_take=you_take,
        costs=costs,
    )
