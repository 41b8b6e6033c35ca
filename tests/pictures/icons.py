"""The icons for a phone's home screen, drawn from `static/icon.svg`."""

from pathlib import Path

STATIC = Path(__file__).parents[2] / "static"
SIZES = (192, 512)


def draw_icons(browser):
    """A phone cuts its own shape out of an icon, so the felt goes to the edges and the spade keeps well inside."""
    drawing = (STATIC / "icon.svg").read_text("utf-8")
    for size in SIZES:
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin: 0; background: #14573f"><div style="padding: 10%">{drawing}</div>')
        page.screenshot(path=STATIC / f"icon-{size}.png")
