"""Many games at once: for balance, and for finding faults."""
