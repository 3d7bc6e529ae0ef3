"""Tests in Chromium. As a package, its files can share one browser."""
