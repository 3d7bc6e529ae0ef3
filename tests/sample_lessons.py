"""Small notebooks that try the server without the weight of a real lesson."""

from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.servers import write_notebook

BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="Deal")
button.on_click(lambda _: setattr(button, "description", "Dealt"))
button
"""
MISHAPS = """
import logging, warnings
def fail(_=None):
    warnings.warn("the inner workings")
    logging.error("the inner workings")
    raise KeyError("the inner workings")
faulty = ipywidgets.Button(description="Fail")
faulty.on_click(fail)
ipywidgets.VBox([faulty, ipywidgets.interactive_output(fail, {})])
"""
CODE_TALK = {"tags": ["code-talk"]}


def write_sample_lessons(folder):
    folder.mkdir(parents=True, exist_ok=True)
    write_notebook(
        folder / "00-basics.ipynb",
        new_markdown_cell("# Cards & chips\n\nOne button, and [a game](01-iron-cross.ipynb)."),
        new_code_cell(BUTTON),
        new_markdown_cell("Prose about code.", metadata=CODE_TALK),
        new_code_cell("ran = 'An exercise ran.'\nprint(ran)", metadata=CODE_TALK),
        new_code_cell("print(globals().get('ran', 'No <b>exercise</b> ran.'))"),
    )
    write_notebook(
        folder / "01-iron-cross.ipynb",
        new_markdown_cell("# Iron Cross"),
        new_code_cell("import sys\nprint('Run by', sys.prefix)"),
        new_code_cell(BUTTON),
    )
    write_notebook(
        folder / "20-mishap.ipynb",
        new_markdown_cell("# A mishap"),
        new_code_cell(BUTTON),
        new_code_cell(MISHAPS),
        new_code_cell("raise KeyError('the inner workings')"),
    )
    (folder / "marks.png").write_text("the teacher's own file")
    return folder
