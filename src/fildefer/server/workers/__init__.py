"""Worker processes, where everything that loads a kernel or takes long is run."""
