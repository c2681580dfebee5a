#!/usr/bin/env python3
"""Time every command as a whole process, at a usual size and at ten times that.

    commands.py path/to/runescribe

Needs GNU time. Each figure is the median of three runs.
"""

import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from compare import measure, site_jobs

KINDS = ["npc", "creature", "chaos-beast", "demon", "treasure", "mishap", "potion"]
FORMATS = ["txt", "md", "html", "pdf", "toml", "csv"]
SCENE = """[[scene]]
title = "Scene {}"
notes = "The fog lifts, and there are **more** of them."
entries = [{{ kind = "npc", count = 4 }}, {{ kind = "creature", pack = true }}, {{ kind = "treasure" }}]
"""


def jobs(product: str, scale: int, work: Path) -> Iterator[tuple[str, str]]:
    """Write the inputs for one scale, and yield each job's title and arguments."""
    count = 1000 * scale
    for arguments in [
        "npc -n 4 -o party.toml",
        "npc -n 6 -o foes.toml",
        f"npc -n {count} -o saved.toml -o saved.json",
        "copy print/sheet/classic.xml",
    ]:
        subprocess.run([product, *arguments.split()], cwd=work, check=True, capture_output=True)
    site_jobs(product, count, random.randrange(1 << 30), work)
    scenes = "".join(SCENE.format(number) for number in range(10 * scale))
    (work / "plan.toml").write_text(f'party = ["party.toml"]\n{scenes}', encoding="utf-8")
    rows = "".join(f"{row},2d6 wolves of pack {row}\n" for row in range(1, count + 1))
    (work / "table.csv").write_text(f"Roll,Result\n{rows}", encoding="utf-8")

    for kind in KINDS:
        yield f"1,000 of {kind}, JSON", f"{kind} -n {count} -o out/a.json"
    for extension in FORMATS:
        yield f"1,000 of npc, {extension}", f"npc -n {count} -o out/a.{extension}"
    sheets = f"npc -n {count} --layout sheet -o out/a.pdf"
    yield "1,000 sheets", sheets
    yield "1,000 sheets, Elric!", f"{sheets} --edition elric"
    yield "1,000 sheets, sorcerers (two pages)", f"{sheets} --sorcerer=3"
    yield "1,000 sheets, own template", f"{sheets} --templates templates"
    yield "1,000 cards", f"npc -n {count} --layout cards -o out/a.pdf"
    yield "10 fillable sheets", f"npc -n {10 * scale} --fillable -o out/a.pdf"
    yield "roster of 1,000 from TOML", "sheet saved.toml --layout roster -o out/a.pdf"
    yield "roster of 1,000 from JSON", "sheet saved.json --layout roster -o out/a.pdf"
    yield "reroll 1 of 1,000", "reroll saved.toml --pick 7 --only gear -o out/a.toml"
    yield "prep, 10 scenes with danger", "prep plan.toml -o out/a.pdf"
    yield "1,000 rolls on 1,000 rows", f"roll table.csv -n {count}"
    yield "odds of 1,000 rows", "odds table.csv --format json"
    yield "export 1,000 rows", "export table.csv --to foundry"
    yield "odds 10D100", f"odds {10 * scale}D100"
    yield "1,000 of resolve wound", f"resolve wound 1D8 --hit-points 9 -n {count}"
    yield "10,000 fights, four against six", f"fight party.toml --against foes.toml -n {10 * count}"
    yield "site, 1,000 pages", "site --no-pdf --content pages -o out/site"
    yield "book, 1,000 pages", "book --content pages -o out/a.pdf"
    yield "check, 1,000 pages", "check pages"
    if scale == 1:
        yield "built-in site with PDFs", "site -o out/site"
        yield "built-in book", "book -o out/a.pdf"


def main(product: str) -> None:
    cells: dict[str, list[str]] = {}
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            for title, arguments in jobs(product, scale, Path(folder)):
                runs = [measure([product, *arguments.split()], Path(folder), 0) for _ in range(3)]
                seconds, peak, _ = map(statistics.median, zip(*runs, strict=True))
                cells.setdefault(title, []).append(f"{1000 * seconds:,.0f} ms, {peak:.0f} MB")
    print("| Job | As named | Ten times that |\n|---|---|---|")
    for title, figures in cells.items():
        print(f"| {title} | {' | '.join([*figures, ''][:2])} |")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
