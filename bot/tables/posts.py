"""Which posts a table's news calls for, to whom, and in what order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.chat.message import Line, Message
from bot.chat.posts import Post
from bot.chat.requests import Member
from bot.tables.state import Remark, TableState
from bot.tables.view import view
from bot.wording import game as game_words
from bot.wording import invitations
from bot.wording import table as table_words
from bot.wording import team as team_words
from bot.wording import turn as turn_words
from engine.events import Move
from engine.game import Game
from engine.news import (
    Announced,
    Began,
    Chat,
    Closed,
    Ended,
    Logged,
    MatchEnded,
    News,
    Opened,
    Said,
    Stood,
    Suggestion,
)
from engine.waiting import waiting

_MOST_UNTOLD_MOVES = 2  # when practice bots play each other, those who watch see a board this often


class PostWriter:
    """Goes through one change's news, and leaves `posts` and the `state` to store."""

    def __init__(self, club: str, state: TableState) -> None:
        self.state = state
        self.posts: list[Post] = []
        self._club, self._view = club, view(state)
        self._notes: list[Line] = []
        self._games: list[Game] = []  # the live game's states, as far as the news has got

    def tell(self, before: TableState | None, news: Sequence[News]) -> None:
        if before and before.table.game:
            self._games.append(before.table.game)
        if before is None:
            self._post(table_words.card(self.state), to="lobby", kind="card")
        for item in news:
            self._tell(item)
        table = self.state.table
        if before and before.table.team and table.game and table.team != before.table.team:
            self._post(Message(), to="team", kind="gather")  # somebody has left
        if not self.state.shown and self._worth_showing():
            # The board, with its choices, is to be the last thing at the table.
            self._post_turn(replace(turn_words.turn(self.state), lines=tuple(self._notes)))
            self._notes = []
        self._post_notes()
        if before and table.phase == "closed" and before.slow and before.event is None:
            self._offer_rematch(before)
        if before:
            self._update_card(before)

    def _offer_rematch(self, before: TableState) -> None:
        game = before.table.game
        if game and before.table.options.head_to_head and len(before.table.members) == 2:
            self._post(invitations.rematch(before, game.order), to="table")

    def _update_card(self, before: TableState) -> None:
        now, was = self.state, before.table
        if (now.table.phase, now.table.seats, now.names, now.ready) == (
            was.phase,
            was.seats,
            before.names,
            before.ready,
        ):
            return  # as after most moves
        if (card := table_words.card(now)) != table_words.card(before):
            self._post(card, to="lobby", kind="card")

    def _worth_showing(self) -> bool:
        """Not while a practice bot is deciding, unless the bots have the game to themselves."""
        table = self.state.table
        by_members = [wait.player in table.members for wait in waiting(table)]
        return all(by_members) or (not any(by_members) and self.state.untold_moves >= _MOST_UNTOLD_MOVES)

    def _tell(self, item: News | Remark) -> None:
        state = self.state
        match item:
            case Remark(lines):
                self._notes += lines
            case Opened(seal):
                self._post_notes()
                self._post(table_words.opened(seal), to="table", kind="proof", commits=seal.game)
            case Said(what="hold" | "away"):
                self._add(table_words.said(state, item))
            case Said():
                self._notes.append(table_words.said(state, item))
            case Stood():
                self._notes.append(table_words.stood(state, item))
            case Announced() if state.table.lineup:
                self._post_notes()
                lineup, following = state.table.lineup.number, state.table.seals[1].game
                self._post(
                    table_words.announced(state), to="table", kind="proof", lineup=lineup, commits=following
                )
            case Began(game):
                self._games.append(game)
                if len(game.order) > 2:
                    self._post(team_words.gathered(state, game), to="team", kind="gather")
                self._add(*game_words.began(state, game))
            case Logged(entry, game):
                self._games.append(game)
                self._add(*game_words.logged(state, entry, game), moves=isinstance(entry, Move))
            case Suggestion():
                self._post(team_words.suggested(state, item), to="team")
            case Chat():
                self._post(team_words.chat(state, item), to="team", by=Member(item.by, state.name(item.by)))
            case Ended(game):
                self._post_notes()
                self._post_turn(turn_words.last_turn(state, item, self._games[-2]))
                self._post(table_words.result(state, item), to="table")
                if len(game.order) > 2:
                    self._post(team_words.disbanded(game), to="team", kind="disband")
            case MatchEnded():
                self._notes.append(table_words.match_ended(state, item))
            case Closed():
                self._notes += table_words.closed(item)

    def _add(self, *lines: Line, moves: int = 0) -> None:
        untold, moves = (*self.state.untold, *lines), self.state.untold_moves + moves
        self.state = replace(self.state, shown=False, untold=untold, untold_moves=moves)

    def _post_turn(self, message: Message) -> None:
        self._post(replace(message, lines=(*self.state.untold, *message.lines)), to="table", kind="turn")
        self.state = replace(self.state, shown=True, untold=(), untold_moves=0)

    def _post_notes(self) -> None:
        if self._notes:
            self._post(Message(tuple(self._notes)), to="table")
            self._notes = []

    def _post(self, message: Message, **about: Any) -> None:
        self.posts.append(Post(club=self._club, message=message, table=self._view, **about))
