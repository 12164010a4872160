from support.graph import graph

__all__ = ['graph']
