"""Small PDFs with known contents, for the tests of the store and the reader."""

from reportlab.pdfgen.canvas import Canvas

from tests.pdf.conftest import TITLE, Typesetter

HARDWARE = "We trained the models on one NVIDIA V100 GPU for two days."
CODE = "Our code is available at https://github.com/example/widgets for all to use."


def article(path, title=TITLE, **options):
    """Three pages, with a table on each of the first two and an outline."""
    paper = Typesetter(path, **options)
    paper.line("Proceedings of the 37th International Conference on Machine Learning, 2020", size=8)
    paper.y -= 20
    paper.front(title)
    paper.caption("Table 1: Widgets by size.")
    paper.prose()
    paper.page()
    paper.canvas.bookmarkHorizontalAbsolute("experiments", 710)
    paper.canvas.addOutlineEntry("Experiments <b>", "experiments")
    paper.heading("2 Experiments")
    paper.line(HARDWARE)
    paper.line(CODE)
    paper.line("Each was checked against a hand-built calibra-")
    paper.line("tion standard of widgets.")
    paper.prose(20)
    paper.caption("Table 2: Widgets by colour.")
    paper.prose()
    paper.page()
    paper.prose()
    return paper.finish()


def scan(path):
    paper = Typesetter(path)
    paper.picture(0, 0, 612, 792)
    return paper.save()


def encrypted(path):
    return article(path, encrypt="secret")


def damaged(path):
    path.write_bytes(article(path).read_bytes()[:300])
    return path


def book(path, pages):
    canvas = Canvas(str(path))
    for page in range(pages):
        canvas.drawString(100, 700, f"This is leaf {page + 1} of the book.")
        canvas.showPage()
    canvas.save()
    return path
