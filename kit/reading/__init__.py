"""What people type and paste: one reader each for cards, choices, amounts, codes and names.

What can be read in only one way is read. What could be read in two is refused with both readings.
"""
