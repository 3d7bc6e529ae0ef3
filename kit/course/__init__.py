"""What the lessons teach with: prepared hands, drills, and the labs' experiments."""
