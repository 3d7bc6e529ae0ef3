from kit.games.slot_machine.rules import SlotMachine

__all__ = ["SlotMachine"]
