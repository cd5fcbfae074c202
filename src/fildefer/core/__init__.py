"""What every game builds on: `Game` and `State`, refusals, checked fields, files, slices and kernels."""
