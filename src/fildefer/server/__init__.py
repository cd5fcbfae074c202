"""One host of tables and classes: its routes, running tables, storage and workers."""
