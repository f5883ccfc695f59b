"""Launchers, which take in any body and fire it."""
