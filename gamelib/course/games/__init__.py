"""The small games that lessons open with, in the studio's short form."""

from gamelib.course.games.causeway import Causeway
from gamelib.course.games.ten_doors import TenDoors
from gamelib.course.games.three_chests import ThreeChests

__all__ = ["Causeway", "TenDoors", "ThreeChests"]
