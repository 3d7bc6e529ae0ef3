"""A coach for every decision, from one seat's view alone.

It samples many ways for the unseen cards to lie, weights each by how well it explains what the
others have done, and plays every option out on those same deals. Start with `advice`. Only
`strategy`, which is how the coach expects a sensible player to act, works without NumPy.
"""
