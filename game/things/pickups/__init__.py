"""What can be collected: trinkets, Intel, keys and loot."""
