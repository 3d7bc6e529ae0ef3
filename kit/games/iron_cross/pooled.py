"""What a class counts in Iron Cross."""

from kit.course.pooling import a_pair_among

EVENTS = a_pair_among(2, "the knowns"), a_pair_among(5, "the cross")
