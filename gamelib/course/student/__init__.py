"""What a student meets: the `Lesson`, its cards, and the hand-in that it writes."""
