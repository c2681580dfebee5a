#!/usr/bin/env python3
"""Time runescribe beside its peers as whole processes, taking turns, and print median ratios.

    compare.py path/to/runescribe [sheets|roster|site] [--size N] [--runs N] [--seed N]

Needs typst, hugo and mdbook on PATH (conda-forge), a Python with reportlab and rl_accel (PyPI),
GNU time, pdfinfo and DejaVu Serif (Debian: time, poppler-utils, fonts-dejavu-core).
The PDF peers are handed finished NPCs as JSON, so only runescribe pays for rolling them.
Hugo builds no navigation or search index, and checks no links.
"""

import argparse
import itertools
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
FONTS = "/usr/share/fonts/truetype/dejavu"
SYLLABLES = "ar bel cor dha el fen gro hy im jha kor lor mel nad or pan qua ril sha tar ur vil yr".split()

Jobs = dict[str, list[str]]


def pdf_jobs(product: str, layout: str, size: int, seed: int, work: Path) -> Jobs:
    roll = [product, "npc", "-n", str(size), "--seed", str(seed)]
    subprocess.run([*roll, "-o", "npcs.json"], cwd=work, check=True, capture_output=True)
    shutil.copy(HERE / f"{layout}.typ", work)
    jobs = {
        "runescribe": [*roll, "--layout", layout, "-o", "out/ours.pdf"],
        "typst": [
            "typst",
            "compile",
            "--no-pdf-tags",
            "--ignore-system-fonts",
            "--ignore-embedded-fonts",
            "--font-path",
            FONTS,
            "--input",
            "data=npcs.json",
            f"{layout}.typ",
            "out/typst.pdf",
        ],
    }
    if layout == "sheet":
        jobs["reportlab"] = [sys.executable, str(HERE / "sheet_reportlab.py"), "npcs.json", "out/reportlab.pdf"]
    return jobs


def campaign_page(rng: random.Random, words: list[str], weights: list[float], number: int, size: int) -> str:
    """About 600 words: four sections, each with a link, and one roll table."""

    def phrase(length: int) -> str:
        return " ".join(rng.choices(words, cum_weights=weights, k=length))

    parts = [f"# Page {number} {phrase(2)}"]
    for _ in range(4):
        parts += [
            f"## {phrase(3).title()}",
            f"{phrase(60)}. **{phrase(2)}** {phrase(20)}.",
            f"{phrase(50)}, see [{phrase(2)}](page-{rng.randrange(size)}.md).",
        ]
    parts.append("| D10 | Result |\n|---|---|\n" + "\n".join(f"| {n} | {phrase(6)} |" for n in range(1, 11)))
    return "\n\n".join(parts) + "\n"


def site_jobs(product: str, size: int, seed: int, work: Path) -> Jobs:
    rng = random.Random(seed)
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(1, 3))) for _ in range(8000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))  # Zipf
    files = {
        "hugo/hugo.toml": 'baseURL = "/"\ndisableKinds = ["taxonomy", "term", "rss"]\n',
        "hugo/layouts/page.html": "<!doctype html><title>{{ .Title }}</title>{{ .TableOfContents }}{{ .Content }}",
        "hugo/layouts/list.html": '<!doctype html>{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}',
        "mdbook/book.toml": '[book]\ntitle = "Campaign"\n[output.html.print]\nenable = false\n',
        "mdbook/src/SUMMARY.md": "".join(f"- [Page {n}](page-{n}.md)\n" for n in range(size)),
    }
    for number in range(size):
        page = campaign_page(rng, words, weights, number, size)
        for folder in ("pages", "hugo/content", "mdbook/src"):
            files[f"{folder}/page-{number}.md"] = page
    for name, text in files.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_text(text, encoding="utf-8")
    return {
        "runescribe": [product, "site", "--no-pdf", "--content", "pages", "-o", "out/ours"],
        "hugo": ["hugo", "--quiet", "-s", "hugo", "-d", str(work / "out/hugo")],
        "mdbook": ["mdbook", "build", "mdbook", "-d", str(work / "out/mdbook")],
    }


def pages_written(folder: Path) -> int:
    """HTML files, plus the pages of any PDF."""
    reports = (
        subprocess.run(["pdfinfo", pdf], capture_output=True, text=True, check=True).stdout
        for pdf in folder.glob("*.pdf")
    )
    return len(list(folder.rglob("*.html"))) + sum(int(report.split("Pages:")[1].split()[0]) for report in reports)


def measure(command: list[str], work: Path, least_pages: int) -> tuple[float, float, float]:
    """Run once into an empty output folder; return (seconds, peak MB, output MB)."""
    shutil.rmtree(work / "out", ignore_errors=True)
    (work / "out").mkdir()
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", "-o", "peak", *command], cwd=work, capture_output=True, text=True, check=False
    )
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr[-300:]}")
    if pages_written(work / "out") < least_pages:
        sys.exit(f"{command[0]} wrote fewer than {least_pages} pages")
    written = sum(path.stat().st_size for path in (work / "out").rglob("*") if path.is_file())
    return seconds, int((work / "peak").read_text()) / 1024, written / 1e6


def compare(product: str, job: str, size: int, runs: int, seed: int) -> dict[str, tuple[float, ...]]:
    """Return {program: (seconds, peak MB, output MB)}, each the median of `runs`."""
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if job == "site":
            jobs = site_jobs(product, size, seed, work)
        else:
            jobs = pdf_jobs(product, job.removesuffix("s"), size, seed, work)
        least_pages = max(1, size // 16) if job == "roster" else size
        rounds = [{name: measure(command, work, least_pages) for name, command in jobs.items()} for _ in range(runs)]
    return {name: tuple(map(statistics.median, zip(*(r[name] for r in rounds), strict=True))) for name in jobs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("product", type=lambda path: str(Path(path).resolve()))
    parser.add_argument("job", nargs="?", choices=["sheets", "roster", "site"], help="default: each, large and small")
    parser.add_argument("--size", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    every_job = [("sheets", asked.size), ("roster", asked.size), ("sheets", 1), ("roster", 12), ("site", asked.size)]
    for job, size in [(asked.job, asked.size)] if asked.job else every_job:
        # Small jobs are noisier, and cheap to repeat.
        results = compare(asked.product, job, size, asked.runs * (5 if size < 100 else 1), asked.seed)
        ours = results["runescribe"][0]
        print(f"{job}, {size}")
        for name, (seconds, peak, written) in results.items():
            print(f"  {name:11}{seconds:8.3f} s {seconds / ours:7.1f}x {peak:7.0f} MB peak {written:8.2f} MB written")


if __name__ == "__main__":
    main()
