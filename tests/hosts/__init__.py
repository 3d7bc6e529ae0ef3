"""Tests on other hosts. As a package, its browser is closed before any other starts."""
