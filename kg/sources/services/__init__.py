"""The JSON and XML of bibliographic services."""
