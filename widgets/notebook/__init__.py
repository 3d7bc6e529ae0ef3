"""For the student who reads the code: pictures of values, source listings and exercises."""
