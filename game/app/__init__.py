"""The application: its loop, and every screen but the editor."""
