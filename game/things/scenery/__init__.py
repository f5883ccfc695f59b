"""What is only looked at: decals and signs."""
