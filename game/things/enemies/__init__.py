"""Guards, robots and fixtures that think, their shots, and the hatches that let them out."""
