"""A daily contract's solution: each room's tape is recorded once, and a day's are joined."""
