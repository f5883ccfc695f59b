"""The daily contract's screens: today's job, the calendar, and play with a result to pass on."""
