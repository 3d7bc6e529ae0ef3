"""What a class counts in Criss Cross."""

from kit.course.pooling import a_pair_among

EVENTS = a_pair_among(2, "the first two turned"), a_pair_among(5, "the whole cross")
