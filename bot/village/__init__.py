"""What a guild has beyond one table: who is cast in which seat, under what name, at whose cost."""
