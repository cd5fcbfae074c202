"""Runs inside Pyodide, in a browser's worker: answers the page's calls and loads the compiled kernels."""
