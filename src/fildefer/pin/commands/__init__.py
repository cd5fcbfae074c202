"""`fildefer pin`: each module is one command."""
