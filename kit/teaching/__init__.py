"""What the lessons teach with: questions, levels, drills, the test, labs, reviews and chapters."""
