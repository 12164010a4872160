"""The colours of simulated things, as RGB under white light."""

Rgb = tuple[float, float, float]

COLOURS: dict[str, Rgb] = {
    'red': (212, 40, 36),
    'green': (46, 168, 66),
    'blue': (40, 88, 214),
    'yellow': (238, 206, 40),
    'purple': (142, 58, 186),
    'cyan': (44, 196, 208),
    'orange': (242, 128, 28),
    'pink': (244, 142, 186),
    'brown': (122, 76, 42),
    'white': (238, 238, 236),
    'grey': (132, 132, 134),
    'black': (36, 36, 38),
}

SKINS: dict[str, Rgb] = {
    'pale': (238, 198, 176),
    'fair': (222, 170, 138),
    'olive': (192, 144, 104),
    'brown': (146, 98, 68),
    'dark': (92, 62, 46),
}
