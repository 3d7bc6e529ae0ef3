"""Rules of thumb: what a sensible person does without working out odds, and without NumPy."""
