"""What can be collected: trinkets, Intel and keys."""
