import json

import pytest

from bot.chat.message import Choice, Message, Span, line, prose
from bot.services.matrix import links
from bot.services.matrix.outbound import choices, markup


def no_tables(number):
    return ""


@pytest.mark.parametrize(
    ("link", "ids"),
    [
        ("https://matrix.to/#/!r:example.org/$e?via=example.org", ["!r:example.org", "$e"]),
        ("https://matrix.to/#/%23club%3Aexample.org/%24e", ["#club:example.org", "$e"]),
        ("https://chat.example.org/#/room/!nodomain/$e", ["!nodomain", "$e"]),
        ("matrix:roomid/nodomain/e/e?via=example.org", ["!nodomain", "$e"]),
        ("matrix:u/ann:example.org?action=chat", ["@ann:example.org"]),
        ("$e", ["$e"]),
        ("https://example.org/a/page", []),
        ("matrix:", []),
    ],
)
def test_links_are_read_in_each_clients_form(link, ids):
    assert links.read(link) == ids


@pytest.mark.parametrize(
    "style", ["plain", "strong", "code", "block", "command", "mention", "link", "channel"]
)
def test_a_members_words_never_become_markup(style):
    words = '<a href="https://matrix.to/#/@x:y">x</a><img>'
    (content,) = markup.contents([line(Span(words, style, 'https://example.org/"><img>'))], no_tables)
    assert "<img" not in content["formatted_body"]
    assert "&lt;a href" in content["formatted_body"]
    assert "room" not in content["m.mentions"]


def test_a_long_message_is_split_into_events_that_fit_and_loses_nothing():
    words = "🎲<&" * 20_000
    contents = markup.contents([line(Span(words, "block"))], no_tables)
    assert "".join(content["body"] for content in contents) == words
    assert max(len(json.dumps(content)) for content in contents) < 65_536 * 3 / 4 / 2


def test_choices_that_the_text_does_not_spell_out_are_shown_as_commands():
    offered = (
        Choice("Take all", "take", {"member": "all"}),
        Choice("Leave", "leave"),
        Choice("Verify", "verify", {"id": "ABC234"}),
        Choice("Time out for a day", "resolve", {"report": "3", "action": "timeout", "minutes": "1440"}),
    )
    message = Message((prose("`/verify ABC234` checks it."),), choices=offered)
    assert Message(tuple(choices.hints(message))).text("!") == (
        "React: ✅ take all\nAlso: !take all · !leave · Time out for a day: !resolve 3 timeout minutes:1440"
    )


def test_small_print_comes_last_and_whole():
    (content,) = markup.contents([line("Locked in.")], no_tables, [line("Commitment ", Span("ab12", "code"))])
    assert content["body"] == "Locked in.\nCommitment ab12"
    assert content["formatted_body"] == "Locked in.<br><sub>Commitment <code>ab12</code></sub>"


def test_a_costly_choice_has_a_reaction_but_is_not_left_one_tap_away():
    message = Message(choices=(Choice("Take", "take"), Choice("Drop", "drop", question="Drop?")))
    assert (list(choices.meanings(message)), choices.to_tap(message)) == (["✅", "❌"], ["✅"])
