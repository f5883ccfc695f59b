"""A daily contract's solution: each room's tapes are recorded once, and a day's are joined."""
