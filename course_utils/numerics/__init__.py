"""What keeps the formulas safe, exact and quick. This layer works on arrays alone."""
