"""Building the lessons into plain files, which any static host can serve."""
