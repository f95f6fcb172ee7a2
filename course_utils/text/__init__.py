"""How the course prints numbers and words its messages."""
