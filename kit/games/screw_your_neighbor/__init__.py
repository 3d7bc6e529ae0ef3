from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor

__all__ = ["ScrewYourNeighbor"]
