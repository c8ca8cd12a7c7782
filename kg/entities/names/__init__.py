"""What a printed name consists of, which names may be one person's, and how common a name is."""
