"""Notebooks as teachers write them, which must look the same served and on a static site."""

import io
from base64 import b64encode

from matplotlib.image import imsave
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tests.sample_lessons import CODE_TALK
from tests.servers import write_notebook

TITLE = """```python
# a comment
```

A *fair* quiz
=============
"""
PICTURES = """## Pictures
![plain](table.png) ![spaced](my%20table.png) <img alt="inside" src="./more/table.png">
![pasted](attachment:Screen%20Shot.png) <img alt="tagged" src="attachment:a.png">

![lost](attachment:lost.png) [The sheet](sheet%231.pdf#page=2), [a page](page.html),
[too far](../secret.txt) and [why](#Why-it-wörks?).
"""
FORMULAS = r"""## Formulas
\begin{eqnarray} 10x &=& \E{X} \\ y &<& 200 \end{eqnarray}

| Given | Stake | Prize |
|---|---|---|
| $P(A|B)$ | $5 | $10 |
"""
RUNS = """
import asyncio
y = await asyncio.sleep(0.01, 4)
%time x = 3
%run helper.py
"""
SHOWS = """
from IPython.display import Image, Latex, Markdown
display(Markdown("**Bold** news"), Latex(r"$\\frac{2}{7}$"), Image(filename="photo.jpg"))
"""
ESSAY = {"tags": ["essay"]}
READING = """# A second title

## Long ago
![drawn](drawn.png) Go [down](#Later), to [a stage](#Formulas) or to [the next](02-quiz.ipynb).
## Later
"""


def picture(width, kind="png"):
    imsave(file := io.BytesIO(), [[0] * width] * 20, format=kind)
    return file.getvalue()


def encoded(width, kind="png"):
    return {f"image/{kind}": b64encode(picture(width, kind)).decode()}


def write_teachers_notebooks(folder):
    """Each picture has a width of its own."""
    (folder / "more").mkdir(parents=True, exist_ok=True)
    for name, width in {"table.png": 21, "my table.png": 22, "more/table.png": 23}.items():
        (folder / name).write_bytes(picture(width))
    (folder / "drawn.png").write_bytes(picture(27))
    (folder / "photo.jpg").write_bytes(picture(26, "jpeg"))
    (folder / "helper.py").write_text("z = 5")
    for name in "sheet#1.pdf", "page.html", "key.pdf", "unnamed.png", "../secret.txt":
        (folder / name).write_text(f"This is {name}")

    attached = {"Screen Shot.png": encoded(24), "a.png": encoded(25)}
    saved = [
        new_output("display_data", {**data, "text/plain": "<IPython object>"})
        for data in (
            {"text/markdown": "**Bold** news"},
            {"text/latex": r"$\frac{2}{7}$"},
            encoded(26, "jpeg"),
        )
    ]
    plotted = [
        new_output("stream", name="stderr", text="A warning"),
        new_output("display_data", {**encoded(28), "text/plain": "<Figure>"}),
    ]
    asked = {"text/html": "<p>How many?</p>"}, {"text/html": {"answer": "It is <4>."}}
    write_notebook(
        folder / "01-quiz.ipynb",
        new_markdown_cell(TITLE + r"$\newcommand{\E}[1]{\mathrm{Mean}[#1]}$"),
        new_markdown_cell(READING, metadata=ESSAY),
        new_code_cell("w = 5\nprint('Unseen')", metadata={"tags": ["essay", "also-run"]}),
        new_code_cell("raise KeyError", metadata=ESSAY | {"alt": "A plot"}, outputs=plotted),
        new_code_cell(
            "kit.Question('How many?', 4)",
            metadata=ESSAY,
            outputs=[new_output("display_data", asked[0], metadata=asked[1])],
        ),
        new_markdown_cell("The secret", metadata={"tags": ["essay", "code-talk"]}),
        new_markdown_cell(PICTURES, attachments=attached),
        new_markdown_cell("[The key](key.pdf)", metadata=CODE_TALK),
        new_markdown_cell(FORMULAS),
        new_markdown_cell("Outputs\n-------"),
        new_code_cell(RUNS),
        new_code_cell("%%time\nw += 1"),
        new_code_cell("print('They ran:', x, y, z, w)"),
        new_code_cell(SHOWS, outputs=saved),
        new_markdown_cell("Words.\n\n" * 40 + "### Why it wörks?\nBecause."),
    )
    write_notebook(marked := folder / "02-quiz.ipynb", new_markdown_cell("# Marked\nIt opens."))
    marked.write_text(marked.read_text("utf-8"), "utf-8-sig")
