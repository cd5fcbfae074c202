"""French aliases, such as « Loutre curieuse ».

No noun is a playground insult, and no adjective speaks of looks or colour. No noun starts with a vowel
or an h either, before which the French sentences that hold a name would have to elide.
"""

import random
from collections import Counter
from collections.abc import Collection

MASCULINE = (
    *("Flamant", "Cèdre", "Chamois", "Colibri", "Cygne", "Dauphin", "Dragon", "Goéland", "Guépard", "Jaguar"),
    *("Koala", "Léopard", "Lion", "Loup", "Lynx", "Nuage", "Pélican", "Phénix", "Piano", "Puma", "Renard"),
    *("Saphir", "Sapin", "Soleil", "Tigre", "Toucan", "Voilier", "Violon"),
)
FEMININE = (
    *("Boussole", "Cascade", "Cigale", "Cigogne", "Colombe", "Comète", "Forêt", "Fusée", "Galaxie"),
    *("Guitare", "Lanterne", "Libellule", "Loutre", "Lumière", "Mésange", "Mouette", "Prairie", "Rivière"),
    *("Tornade", "Tulipe", "Source", "Chanson"),
)
# Masculine, then feminine.
ADJECTIVES = (
    *(("agile", "agile"), ("aimable", "aimable"), ("calme", "calme"), ("fidèle", "fidèle")),
    *(("habile", "habile"), ("magique", "magique"), ("rapide", "rapide"), ("sage", "sage")),
    *(("joyeux", "joyeuse"), ("curieux", "curieuse"), ("courageux", "courageuse"), ("créatif", "créative")),
    *(("inventif", "inventive"), ("patient", "patiente"), ("brillant", "brillante"), ("loyal", "loyale")),
    *(("souriant", "souriante"), ("vaillant", "vaillante"), ("génial", "géniale"), ("rusé", "rusée")),
)


def aliases_of(noun: str) -> list[str]:
    return [f"{noun} {forms[noun in FEMININE]}" for forms in ADJECTIVES]


def new_alias(taken: Collection[str]) -> str:
    """A noun serves twice only once all have served, so that pupils can call each other by one word."""
    uses = Counter(alias.split()[0] for alias in taken)
    nouns = MASCULINE + FEMININE
    fewest = min(uses[noun] for noun in nouns)
    noun = random.choice([noun for noun in nouns if uses[noun] == fewest])
    return random.choice([alias for alias in aliases_of(noun) if alias not in taken])
