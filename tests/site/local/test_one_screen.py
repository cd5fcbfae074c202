"""The browser tests of play on one screen, run again with no server."""

# ruff: noqa: F401
from browser.pin.test_games import test_a_whole_game_by_touch_against_a_bot_with_the_challenge
from browser.pin.test_pages import test_a_layout_is_tapped_in_tried_and_solved
from browser.shell.test_starting import (
    test_a_record_is_opened_played_on_from_and_downloaded,
    test_two_clicks_start_a_bot_game_that_home_then_lists,
)
from browser.table.test_looking_back import test_the_review_goes_to_a_costly_decision_and_a_hint_is_logged
from browser.table.test_second_time import test_a_chosen_player_resigns_a_bot_takes_over_and_they_rank_last
