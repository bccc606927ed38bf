"""Mesa built as it is and with nirlayout inside it, and the two compared."""
