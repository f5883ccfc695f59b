"""The rules: a deterministic integer simulation that knows nothing of screens or sound."""
