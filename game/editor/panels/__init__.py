"""The windows that open over the editor."""
