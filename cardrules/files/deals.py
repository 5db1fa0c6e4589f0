"""Deal files: cards in dealing order, a column on each line, or JSON."""

from dataclasses import dataclass
from itertools import chain
from typing import Literal

from cardrules.cards import FULL_DECK, Card, Deck, parse_card
from cardrules.errors import BadDeal, MalformedCard
from cardrules.errors import translate as _
from cardrules.files.text import decode_text
from cardrules.files.tokens import MAX_FILE_BYTES, Token, drop_title, json_tokens, split_lines
from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset

Reading = Literal["dealing order", "columns"]

_LABELS = {label for ruleset in RULESETS.values() for label in ruleset.labelled_piles}


@dataclass(frozen=True)
class DealFile:
    deck: Deck
    reading: Reading


def read_deal(content: bytes | str, ruleset: Ruleset, *, partial: bool = False) -> DealFile:
    """Raises a `RulesError` that names the card and its line. `partial` allows a short row."""
    text = decode_text(content, MAX_FILE_BYTES)
    partial = partial and ruleset.allows_partial_deck
    reading: Reading = "dealing order"
    tokens = json_tokens(text, keys=("deck", "accordion"))
    if tokens is None:
        piles, lines = _take_piles(split_lines(text), ruleset)
        lines = drop_title(lines, parse_card, any_length=partial)
        pile_cards = _pile_cards(piles, ruleset) if piles else []
        if _are_columns(lines, ruleset, labelled=bool(piles)):
            reading, lines = "columns", [list(row) for row in zip(*lines, strict=True)]
            pile_cards = _pile_cards(piles, ruleset)
        tokens = list(chain(*lines, pile_cards))
    deck = _distinct_cards(tokens)
    if not partial and (missing := [card for card in FULL_DECK if card not in deck]):
        raise BadDeal(
            _(
                "Found {count} of {other_count} cards. Missing: {listed}.",
                count=len(deck),
                other_count=len(FULL_DECK),
                listed=" ".join(missing),
            )
        )
    return DealFile(deck, reading)


def _take_piles(
    lines: list[list[Token]], ruleset: Ruleset
) -> tuple[dict[str, list[Token]], list[list[Token]]]:
    """The cards of lines such as `Foundations: -`, by label, and then the other lines."""
    piles: dict[str, list[Token]] = {}
    others, game = [], ruleset.id
    for first, *rest in lines:
        if (label := first.text.lower()) not in _LABELS:
            others.append([first, *rest])
            continue
        place = first.place.capitalize()
        if ruleset.columns is None:
            raise BadDeal(
                _(
                    "{place}: the file holds columns, but {game} is played in one row. List the "
                    "cards in dealing order.",
                    place=place,
                    game=game,
                )
            )
        if label not in ruleset.labelled_piles:
            raise BadDeal(
                _(
                    "{place}: {game} has no {label}. Is this another game's deal?",
                    place=place,
                    game=game,
                    label=label,
                )
            )
        pile = piles.setdefault(label, [])
        pile.extend(token for token in rest if token.text != "-")
        size, fixed = ruleset.labelled_piles[label], ruleset.fixed_piles.get(label)
        cards = list(map(_card_of, pile))
        if fixed and cards != [fixed]:
            raise BadDeal(
                _(
                    "{place}: a new deal of {game} has only {fixed} in the {label}.",
                    place=place,
                    game=game,
                    fixed=fixed,
                    label=label,
                )
            )
        if len(pile) != size:
            raise BadDeal(
                _(
                    "{place}: a new deal has {size} in the {label}, not {count}.",
                    place=place,
                    size=size,
                    label=label,
                    count=len(pile),
                )
                if size
                else _("{place}: a new deal has empty {label}.", place=place, label=label)
            )
    return piles, others


def _pile_cards(piles: dict[str, list[Token]], ruleset: Ruleset) -> list[Token]:
    """The cards that follow the columns' cards in the deck."""
    cards = []
    for label, size in ruleset.labelled_piles.items():
        if label in piles:
            cards += piles[label]
        elif label in ruleset.fixed_piles:
            cards.append(Token(ruleset.fixed_piles[label], _("the {label}", label=label)))
        elif size:
            text = (
                _('A deal of {game} in columns needs a "{label}:" line with {count} cards.')
                if size > 1
                else _('A deal of {game} in columns needs a "{label}:" line with 1 card.')
            )
            raise BadDeal(text.format(game=ruleset.id, label=label.capitalize(), count=size))
    return cards


def _are_columns(lines: list[list[Token]], ruleset: Ruleset, labelled: bool) -> bool:
    """Columns with a slip in them are refused: in dealing order they would be another deal."""
    if len(lines) != ruleset.columns:
        if labelled:
            start = _(", starting at {place}", place=lines[0][0].place) if lines else ""
            raise BadDeal(
                _(
                    "Found {count} columns, not {columns}{start}. Put one on a line.",
                    count=len(lines),
                    columns=ruleset.columns,
                    start=start,
                )
            )
        return False
    height = ruleset.column_height
    uneven = [line for line in lines if len(line) != height]
    has_every_card = sum(map(len, lines)) / len(lines) == height
    if uneven and has_every_card and (labelled or len(uneven) < len(lines) / 2):
        raise BadDeal(
            _(
                "{place} has {count} cards, but each of the {columns} columns needs {height}.",
                place=uneven[0][0].place.capitalize(),
                count=len(uneven[0]),
                columns=len(lines),
                height=height,
            )
        )
    return not uneven


def _card_of(token: Token) -> Card:
    try:
        return parse_card(token.text)
    except MalformedCard as error:
        raise BadDeal(f"{token.place.capitalize()}: {error}") from None


def _distinct_cards(tokens: list[Token]) -> Deck:
    places: dict[Card, str] = {}
    for token in tokens:
        if (card := _card_of(token)) in places:
            raise BadDeal(
                _(
                    "{place}: {card} is repeated (also at {first}).",
                    place=token.place.capitalize(),
                    card=card,
                    first=places[card],
                )
            )
        places[card] = token.place
    if not places:
        raise BadDeal(_("The file holds no cards."))
    return tuple(places)
