"""PIN's compiled searches. Importing any module here loads NumPy and Numba."""
