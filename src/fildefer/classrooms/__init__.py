"""A teacher's class: its pupils, and the tables and races that they are set to."""
