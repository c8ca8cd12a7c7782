"""The formats that put a tag before each value."""
