"""ReportLab baseline, tuned: fixed positions, artwork drawn once, one text object a page.

Usage: sheet_reportlab.py NPCS.json OUT.pdf
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

PANELS = [
    ("Characteristics", 740, 40),
    ("Condition", 695, 35),
    ("Skills", 330, 355),
    ("Weapons", 220, 100),
    ("Possessions", 40, 170),
]


def placed_values(npc: dict[str, Any]) -> Iterator[tuple[float, float, str]]:
    """Yield (x, y, text) for everything that differs from sheet to sheet."""
    yield 40, 805, npc["name"]
    yield 40, 790, f"{npc['nation']}, {' and '.join(npc['occupations'])}, {npc['sex']}, age {npc['age']}"
    for i, (name, score) in enumerate(npc["characteristics"].items()):
        yield 45 + 74 * i, 748, f"{name} {score}"
    yield 45, 702, f"Hit points {npc['hit_points']}   Damage bonus {npc['damage_bonus']}"
    for i, (name, chance) in enumerate(npc["skills"].items()):
        x, y = 45 + 172 * (i // 28), 658 - 11.5 * (i % 28)
        yield x, y, name
        yield x + 140, y, str(chance)
    for i, weapon in enumerate(npc["weapons"]):
        for x, key in ((45, "name"), (260, "attack"), (360, "damage")):
            yield x, 292 - 12 * i, str(weapon[key])
    for i, item in enumerate(npc["possessions"]):
        yield 45 + 260 * (i // 12), 182 - 12 * (i % 12), item["name"]


def main(source: str, target: str) -> None:
    rl_config.useA85 = 0
    pdfmetrics.registerFont(TTFont("body", "DejaVuSerif.ttf"))
    canvas = Canvas(target, pagesize=A4, pageCompression=1)
    canvas.beginForm("artwork")
    canvas.setFont("body", 9)
    for title, y, height in PANELS:
        canvas.rect(38, y, 520, height)
        canvas.drawString(44, y + height - 12, title)
    canvas.endForm()
    with open(source, encoding="utf-8") as file:
        npcs = json.load(file)
    for number, npc in enumerate(npcs):
        canvas.doForm("artwork")
        text = canvas.beginText()
        text.setFont("body", 8)
        for left, baseline, value in placed_values(npc):
            text.setTextOrigin(left, baseline)
            text.textOut(value)
        canvas.drawText(text)
        canvas.bookmarkPage(str(number))
        canvas.addOutlineEntry(npc["name"], str(number))
        canvas.showPage()
    canvas.save()


if __name__ == "__main__":
    main(*sys.argv[1:])
