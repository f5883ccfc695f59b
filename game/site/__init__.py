"""Builds the static site and its WebAssembly runtime. None of this ships to the browser."""
