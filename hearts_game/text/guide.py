"""How to play: strategy and common questions, each as headed paragraphs."""

from hearts_env.position.render.rulebook import Paragraphs

STRATEGY: Paragraphs = [
    (
        "Guard your spades",
        "Low spades are what you play while others hunt the queen, so keep them. "
        "With fewer than three beside Q♠, K♠ or A♠, pass the high ones.",
    ),
    (
        "Empty a suit",
        "Pass your last clubs or diamonds. Each time that suit is led, you can throw away your worst card.",
    ),
    (
        "Spend high cards early",
        "The first round of a suit seldom holds points. Later rounds do, because somebody has run out.",
    ),
    (
        "Duck just under",
        "When you can lose a trick, lose it with the highest card that still loses. "
        "When you play last and must win it, win with your highest.",
    ),
    (
        "Smoke out the queen",
        "If you hold no spade above the jack, keep leading spades. Whoever has Q♠ runs out of cover.",
    ),
    (
        "Keep a way out",
        "Save a low card in a suit that others still hold. Without one, a late lead can win you every trick.",
    ),
    (
        "Watch for the moon",
        "If one seat has all the points and keeps leading high, take a heart yourself. "
        "A few points are cheaper than a moon.",
    ),
    (
        "Play the score",
        "Drop Q♠ on the seat with the lowest total. When behind, spare a seat that would end the game.",
    ),
]

QUESTIONS: Paragraphs = [
    (
        "Which level should I choose?",
        "Easy while you learn the rules, and Normal once you know them. Hard counts cards and shoots the "
        "moon, and Expert also searches ahead. Among equals you win one game in four, so move up when you "
        "win clearly more than that.",
    ),
    (
        "When should I shoot the moon?",
        "When you can take every trick that may hold a point: you want the top hearts or none at all, a long "
        "suit headed by its ace and king, and a way to catch Q♠. A low heart is the usual flaw. Lose your "
        "weak cards before any point falls, and give up as soon as somebody else takes one.",
    ),
    (
        "Can the bots see my cards?",
        "No. A bot is given its own hand, its pass and the cards played. The coach gets the same of yours.",
    ),
    (
        "Are the deals fair?",
        "One random seed fixes every deal before the first card, whatever the level or the score. "
        "It is shown when the game ends, and `hearts play --seed` deals the same cards again.",
    ),
    ("Why is a card dimmed?", "The rules forbid it just now. Choose it anyway, and you are told which rule."),
    (
        "What do a hint's numbers mean?",
        "Expert deals the cards that you cannot see in many likely ways, and plays each choice out. "
        "A number is how many points worse a choice did than the pick. It counts your rivals' scores and "
        "the totals too, and near the end of a game the coach speaks of your chance of winning.",
    ),
    (
        "What does my rating measure?",
        "How many points a hand your choices lose against Hard's in the same positions, leaving out those "
        "that had a hint. A bad deal does not add to it.",
    ),
    (
        "Why was my disaster not called a mistake?",
        "A review judges by what you knew then. A good card can turn out badly, and a bad one well.",
    ),
    (
        "What if I quit in mid-game?",
        "The game is saved after every card. Go on with it from Continue, or from History.",
    ),
    (
        "Why have my new rules not started?",
        "A game keeps the rules and the opponents that it began with. New ones apply from the next game.",
    ),
    (
        "Where does Hearts come from?",
        "It is usually traced to Reversis, an old European game in which tricks were also to be avoided. "
        "American newspapers wrote of Hearts as a new fashion in the 1880s, when only the hearts scored. "
        "Q♠, the moon and the pass came later, and many people first met the game in Microsoft Windows.",
    ),
]
