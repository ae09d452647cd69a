"""Structures learned from demonstration, after Krishnaswamy and Pustejovsky."""

from spatial_nlu.planning.structures.grouping import assemblies, assembly
from spatial_nlu.planning.structures.structure import Match, Structure

__all__ = ["Match", "Structure", "assemblies", "assembly"]
