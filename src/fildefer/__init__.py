"""La Tour Majestueuse and PIN: rules, bots and a table in the browser."""

from fildefer import pin
from fildefer.core.errors import BadInput, IllegalMove
from fildefer.core.game import State
from fildefer.record import Record
from fildefer.registry import new_bot, new_game

__all__ = ["BadInput", "IllegalMove", "Record", "State", "new_bot", "new_game", "pin"]
