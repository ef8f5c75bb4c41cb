"""From a class's download to its marks, and back to the LMS."""
