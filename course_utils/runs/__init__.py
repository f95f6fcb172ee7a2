"""A run of descent: how it steps, what is recorded, and what it means."""
