"""Both games for PettingZoo and OpenSpiel, with one encoding of actions, observations and rewards."""
