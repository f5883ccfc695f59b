"""What `make` runs to check and maintain the project."""
