"""One self-contained page of headings, tables and plots."""

import html
import io
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from ontoloupe.errors import FileError, MissingExtraError
from ontoloupe.formats.output import write_text
from ontoloupe.formats.tables import Row, html_table

Curves = Mapping[str, Sequence[tuple[float, float]]]

_STYLE = """
body { max-width: 1100px; margin: 2em auto; padding: 0 1em; color: #1b2230; background: white;
       font: 14px/1.5 system-ui, sans-serif }
table { display: block; overflow-x: auto; border-collapse: collapse;
        margin: 1em 0; font-variant-numeric: tabular-nums }
th, td { padding: 3px 12px 3px 0; border-bottom: 1px solid #dde1e9; text-align: left }
h2 { margin-top: 1.6em } svg { max-width: 100%; height: auto }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Page:
    def __init__(self, title: str, style: str = "") -> None:
        self._title = html.escape(title)
        self._style = _STYLE + style
        self._parts: list[str] = []

    def heading(self, text: str) -> None:
        self._parts.append(f"<h2>{html.escape(text)}</h2>")

    def paragraph(self, text: str) -> None:
        self._parts.append(f"<p>{html.escape(text)}</p>")

    def markup(self, markup: str) -> None:
        """HTML in which the caller has escaped every text."""
        self._parts.append(markup)

    def table(self, rows: Sequence[Row]) -> None:
        self._parts.append(html_table(list({column: 0 for row in rows for column in row}), rows))

    def plot(
        self, x_label: str, y_label: str, curves: Curves, *, logarithmic: bool = False
    ) -> None:
        """Without matplotlib the page still has its tables, and says how to get the plots."""
        if find_spec("matplotlib") is None:
            return self.paragraph(str(MissingExtraError("This plot", "plot")))
        from matplotlib.figure import Figure

        figure = Figure((5.2, 3.3), layout="constrained")
        axes = figure.subplots()
        for name, points in curves.items():
            axes.plot(*zip(*sorted(points), strict=True), marker="o", markersize=3, label=name)
        axes.set(xlabel=x_label, ylabel=y_label, xscale="log" if logarithmic else "linear")
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(fontsize=7, frameon=False)
        svg = io.StringIO()
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
        return self._parts.append("<svg" + svg.getvalue().partition("<svg")[2])

    def write(self, folder: Path) -> Path:
        make_folder(folder)
        self.save(folder / "index.html")
        return folder / "index.html"

    def save(self, path: Path) -> None:
        head = (
            f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            f"<title>{self._title}</title><style>{self._style}</style>"
        )
        body = "\n".join([f"<h1>{self._title}</h1>", *self._parts])
        write_text(path, f'<!doctype html><html lang="en">{head}\n{body}</html>\n')


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, error.strerror or str(error)) from error
