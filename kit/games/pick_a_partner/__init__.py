from kit.games.pick_a_partner.rules import PickAPartner

__all__ = ["PickAPartner"]
