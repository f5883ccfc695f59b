"""The autopilot, which turns routes into runs, and the checks of a campaign. Never shipped."""
