"""La Tour Majestueuse and PIN: rules, bots and a table in the browser."""

from fildefer import pin
from fildefer.errors import BadInput, IllegalMove
from fildefer.game import State
from fildefer.registry import new_bot, new_game

__all__ = ["BadInput", "IllegalMove", "State", "new_bot", "new_game", "pin"]
