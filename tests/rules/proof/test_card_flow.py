"""The fewest and the most that packets can hold, against every way to deal them."""

import random

import pytest

from deckwright import limits
from deckwright.findings import Problem
from deckwright.rules.proof.card_flow import Packet, WorkLimit, bounds, merged, search


def known(*copies):
    return Packet(len(copies), sum(1 << copy for copy in copies))


def halves(packet, size):
    return packet.slice(0, size), packet.slice(size, packet.size)


def held(packets, *copies):
    return bounds(packets, known(*copies).may, WorkLimit())


@pytest.mark.parametrize("step", [1, -1])
def test_a_card_is_sent_another_way_to_make_room_for_a_second(step):
    # Card 0 can reach both hands, and card 2 only the first. Both arrive only if 0 goes to the second.
    left, right = halves(known(0, 1), 1)
    first, _ = halves(merged([left, known(2, 3).slice(0, 1)][::step]), 1)
    assert held([first, right][::step], 0, 2) == (0, 2)


@pytest.mark.parametrize("seed", range(10))
def test_bounds_of_dealt_and_shuffled_packets_are_exact(seed):
    dice = random.Random(seed)
    for _ in range(30):
        packets = [known(*range(start, start + 3)) for start in range(0, 12, 3)]
        wanted = dice.getrandbits(12)
        deals = {tuple((packet.may & wanted).bit_count() for packet in packets)}  # wanted cards in each
        for _ in range(12):
            order = dice.sample(range(len(packets)), len(packets))
            first, *rest = (packets[at] for at in order)
            deals = {tuple(deal[at] for at in order) for deal in deals}
            if first.size > 1 and (not rest or dice.random() < 0.7):
                top, bottom = halves(first, dice.randrange(1, first.size))
                packets = [top, bottom, *rest]
                deals = {
                    (number, total - number, *others)
                    for total, *others in deals
                    for number in range(max(0, total - bottom.size), min(total, top.size) + 1)
                }
            else:
                packets = [merged([first, rest[0]]), *rest[1:]]
                deals = {(one + other, *others) for one, other, *others in deals}
        for stop in range(1, len(packets) + 1):
            seen = {sum(deal[:stop]) for deal in deals}
            assert bounds(packets[:stop], wanted, WorkLimit()) == (min(seen), max(seen))


def searched(packet, copies, size, every):
    return search(packet, known(*copies).may, size, every, WorkLimit())


def test_a_search_leaves_what_it_did_not_need():
    top, _ = halves(known(0, 1, 2, 3), 3)
    found, left = searched(top, [0, 1], 1, every=False)
    assert held([found], 0, 1) == (1, 1)
    assert held([left], 0) == (0, 1)


def test_a_search_for_all_leaves_none():
    one, other = halves(known(0, 1, 2, 3), 2)
    found, left = searched(merged([merged([one, known(4, 5).slice(0, 1)]), other]), [0], 1, every=True)
    assert (held([found], 0), held([left], 0)) == ((1, 1), (0, 0))
    assert held([left], 0, 4) == (0, 1)


def test_only_so_many_cards_of_a_kind_pass_through_a_packet():
    found, _ = searched(known(0, 1, 2, 3, 4, 5), [0, 1, 2], 2, every=False)
    other = known(6, 7, 8).slice(0, 1)
    assert held([found, other], 0, 3, 4, 6, 7) == (0, 2)


def test_no_copy_is_counted_twice_after_a_search():
    found, left = searched(known(0, 1, 2, 3, 4, 5), [0, 1, 2], 1, every=False)
    assert held([found, left.slice(0, 2)], 0) == (0, 1)


def test_a_packet_passes_no_more_of_a_kind_than_may_be_in_it():
    narrowed = known(0, 1, 2, 3, 4, 5).some(2, known(0, 1, 2).may)
    assert held([narrowed, known(6, 7, 8).slice(0, 1)], 0, 3, 4, 6, 7) == (0, 2)


def test_a_copy_that_may_be_in_two_packets_is_in_only_one():
    whole = known(0, 1, 2, 3, 4, 5)
    assert held([whole.some(1, known(0, 1).may), whole.some(1, known(0, 2).may)], 0, 3) == (0, 1)


def test_a_second_search_remembers_what_the_first_ruled_out():
    top, _ = halves(known(0, 1, 2, 3), 2)
    _, left = searched(top.some(2, known(0, 1, 2).may), [0, 1], 1, every=False)
    assert held([left], 3) == (0, 0)


def test_work_stops_at_its_limit():
    work = WorkLimit()
    work.spend(limits.SETUP_WORK)
    with pytest.raises(Problem, match="passes the limit"):
        work.spend(1)
