"""What a learner works with. A screen is plain Python: it renders HTML and handles actions."""
