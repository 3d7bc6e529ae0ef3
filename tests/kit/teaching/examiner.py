"""Answers to the drills from the question's words and cards alone, by `judge` or by hand."""

import re
from itertools import combinations

import kit
from kit.engine.cards import DECK, known, labels
from kit.engine.words import counted, listed, signed

ARMS = {"knowns": (0, 1), "unknowns": (2, 3, 4), "row": (1, 2, 3), "column": (0, 2, 4)}


def judged(question):
    """The table on show, typed back in to `judge`."""
    game, table = question.scene.step.game, question.scene.table
    spare = iter(sorted(set(DECK).difference(table.slots)))
    hands = [seat.cards + seat.discards for seat in table.seats]
    if game.has_teams:  # the discards are gone, so `team_wins` stands in
        return None
    hands = [hand + (None,) * (game.hand_size - len(hand)) for hand in hands]  # folded early
    hands = [[card or next(spare) for card in hand] for hand in hands]
    places = game.layout.places[: len(table.board)]
    board = [table.board[places.index(place)] for place in sorted(places)]
    said = [s.declared or "in" if s.status == "in" else "fold" for s in table.seats]
    return game.judge(list(map(labels, hands)), labels(board), said, table.pot, final=table.final)


def team_wins(question):
    table, wild = question.scene.table, question.scene.step.game.wild
    hands = {team: kit.best_hand(sum(map(table.cards, team), ()), wild) for team in table.teams}
    playing = {team: hand for team, hand in hands.items() if set(team) & set(table.live)}
    best = [team for team, hand in playing.items() if hand == max(playing.values())]
    wins = [0] * len(table.seats)
    for team in best:
        members = set(team) & set(table.live)
        for seat in members:
            wins[seat] = table.pot / len(best) / len(members)
    return wins


def who(question):
    table, verdict = question.scene.table, judged(question)
    chips = team_wins(question) if verdict is None else verdict.wins
    chips = verdict.pays if "Who pays" in question.text else chips
    names = [table.name(seat) for seat, amount in enumerate(chips) if amount]
    if len(names) > 2:
        return {"Both teams"}
    return {listed(names)} if names else {"The board", "Nobody: the pot stays"}


def how_many(question):
    table, verdict = question.scene.table, judged(question)
    name, verb = re.search(r"does (\w+) (owe|pay|take)\?", question.text).groups()
    seat = [seat.name for seat in table.seats].index(name)
    if verdict is None:
        return {counted(int(team_wins(question)[seat]))}
    return {counted((verdict.wins if verb == "take" else verdict.pays)[seat])}


def hands_by_line(question, best=kit.best_hand):
    game, table = question.scene.step.game, question.scene.table
    own, board = table.cards(0), table.board
    if isinstance(game, kit.IronCross):
        wild = [rank for rank in (game.wild, game.centre_wild and repr(board[2])[0]) if rank]
        return {name: best([*own, *(board[p] for p in at)], wild) for name, at in ARMS.items()}
    if isinstance(game, kit.CrissCross):
        wild = repr(board[2])[0] if game.centre_wild else None
        return {n: best([*own, *(board[p] for p in ARMS[n])], wild) for n in ("row", "column")}
    return {
        name: max(best([*two, *(board[p] for p in at)], game.wild) for two in combinations(own, 2))
        for name, at in game.layout.lines.items()
    }


def what_hand(question):
    if question.scene.table.teams:
        return {max(pooled(question).values()).description}
    hands = hands_by_line(question, kit.best_low if "best low" in question.text else kit.best_hand)
    hand = hands.get(question.scene.table.seats[0].declared) or max(hands.values())
    return {hand.description}


def which_line(question):
    hands = hands_by_line(question)
    return {line for line, hand in hands.items() if hand == max(hands.values())}


def total_for(question, seat, half):
    table, best = question.scene.table, max if half == "high" else min
    if isinstance(question.scene.step.game, kit.Bingo):
        return sum(best(1, 11) if card.pips == 1 else card.pips for card in table.cards(seat))
    return best(map(red_sum, combinations(table.cards(seat) + table.board, 5)))


def red_sum(cards):
    return sum(card.pips * (1 if card.label[-1] in "♥♦" else -1) for card in cards)


def total(question):
    amount = total_for(question, 0, question.scene.table.seats[0].declared)
    return {str(amount) if isinstance(question.scene.step.game, kit.Bingo) else signed(amount)}


def half_winner(question):
    table, half = question.scene.table, re.search(r"the (\w+) half", question.text)[1]
    totals = {
        s: total_for(question, s, half) for s in table.live if table.seats[s].declared == half
    }
    seat = (max if half == "high" else min)(totals, key=totals.get)
    assert judged(question).wins[seat] == table.pot // 2
    return {table.name(seat)}


def leave_out(question):
    table = question.scene.table
    six, best = table.cards(0) + table.board, total_for(question, 0, table.seats[0].declared)
    return {card.label for card in six if red_sum(six) - red_sum([card]) == best}


def pooled(question):
    table = question.scene.table
    shown = table.cards(0) + table.cards(2)
    threes, wild = combinations(table.board, 3), question.scene.step.game.wild
    return {labels(three): kit.best_hand(shown + three, wild) for three in threes}


def picker(question):
    table = question.scene.table
    free = [seat for seat in table.order if table.seats[seat].team is None]
    return {table.name(max(free, key=lambda seat: table.cards(seat)[0].rank))}


def blinds(question):
    players = len(question.scene.table.seats)
    small, big, first = ("Ben", "Ann", "Ben") if players == 2 else ("Ann", "Ben", "Cleo")
    return {small if "small" in question.text else big if "big" in question.text else first}


def turning(question):
    turned = len(known(question.scene.table.board))
    return {"The " + ["top", "right", "bottom", "left", "centre"][turned]}


def discards(question):
    table = question.scene.table
    called = known(table.board)[-1]
    return {labels(card for card in table.cards(0) if card.rank == called.rank) or "Nothing"}


def repeats(question):
    ranks = [card.rank for card in known(question.scene.table.board)]
    return {"Replace it from the deck" if ranks[-1] in ranks[:-1] else "Discard that rank, and bet"}


def opener(question):
    table = question.scene.table
    return {table.name(max(table.order, key=lambda seat: red_sum(table.cards(seat))))}


def duel(question):
    best = kit.best_low if "lowest" in question.text else kit.best_hand
    ann, ben = (best(seat.cards) for seat in question.scene.table.seats)
    return {"Ann" if ann > ben else "Ben" if ben > ann else "Ann and Ben"}


def wild_hand(question):
    wild = {"Twos": "2", "Sevens": "7"}[question.text.split()[0]]
    return {kit.best_hand(question.scene.table.cards(0), wild).description}


def side_pot(question):
    """Each pot is scored by itself, with whoever is not in it left out."""
    table = question.scene.table
    name, *amounts = re.match(
        r"(\w+) is all-in for (\d+), .* in (\d+) each", question.text
    ).groups()
    names, (short, full) = [seat.name for seat in table.seats], map(int, amounts)
    main, side = short * len(names), (full - short) * (len(names) - 1)
    assert main + side == table.pot and side > 0 == table.seats[names.index(name)].chips
    if "Who can win" in question.text:
        return {listed(other for other in names if other != name)}
    if "How big" in question.text:
        return {counted(main)}
    seat = names.index(re.search(r"does (\w+) take", question.text)[1])
    without = table.with_seat(names.index(name), status="folded")
    pots = table._replace(pot=main), without._replace(pot=side)
    return {counted(sum(question.scene.step.game.settle(pot).wins[seat] for pot in pots))}


BY_KIND = {
    "side-pots": side_pot,
    **dict.fromkeys(["arms", "mix", "paylines", "two-cards", "wilds", "low"], what_hand),
    **dict.fromkeys(["hindsight", "lines"], which_line),
    **dict.fromkeys(["halves", "lowest"], half_winner),
    "totals": total,
    "leave-out": leave_out,
    "values": lambda question: {signed(red_sum(question.scene.table.cards(0)))},
    "opening": opener,
    "blinds": blinds,
    "turning": turning,
    "discards": discards,
    "repeats": repeats,
    "picks": picker,
    "team-hand": what_hand,
    "keep": lambda q: {
        three for three, hand in pooled(q).items() if hand == max(pooled(q).values())
    },
}


def right_options(game, question):
    if game is None:
        examine = wild_hand if question.skill == "wilds" else duel
    else:
        examine = BY_KIND.get(question.skill) or (how_many if " does " in question.text else who)
    answers = {answer.lower() for answer in examine(question)}
    return {option for option in question.options if option.lower() in answers}
