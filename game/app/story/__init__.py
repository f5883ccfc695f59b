"""Screens that tell: speeches, cutscenes, the dossier and the credits."""
