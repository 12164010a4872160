from support.room import room

__all__ = ['room']
