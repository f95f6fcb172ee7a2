"""The teacher's commands, linreg-mark and linreg-handouts. No lecture imports them."""
