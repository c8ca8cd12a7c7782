"""Finds the methods that papers propose and mention, and links them across papers."""
