"""Enemies that are fought in phases."""
